import { describe, expect, it } from 'vitest';
import { isPlanetFile, NODE_TYPES, parsePlanet, readPlanetFile, samplerOf, writePlanet } from '../../src/planet/core';
import { PLANET_PRESETS, presetPlanet } from '../../src/planet/model/presets';
import { expectGracefulOnDamage, expectSoundOrRefused, withOddValues } from '../support/damage';
import { fixture, fixturePath, jsonAt, textFile } from '../support/files';
import { heightOf, planetFile, planetJson, planetWith, rampNodes, towards } from '../support/planet';

const add = (a, b = 1) => ({ type: 'add', a, b });
const chainOf = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [n === 0 ? 'height' : `n${n}`, add(n < count - 1 ? `n${n + 1}` : 0)]),
  );

describe('a planet file', () => {
  it('of version 1 gives the ground that it gave when it was saved', () => {
    const { planet, layout } = readPlanetFile(fixture('planets/v1.json'));
    expect(new Set(Object.values(planet.nodes).map(({ type }) => type))).toEqual(new Set(Object.keys(NODE_TYPES)));
    expect([planet.name, planet.seed, planet.clouds[0].altitudeMeters, layout.height]).toEqual([
      'Every node',
      5,
      2500,
      [10, 20],
    ]);
    for (const { at, meters, colour, clouds } of jsonAt(fixturePath('planets/v1.recorded.json'))) {
      expect(heightOf(planet, ...at)).toBeCloseTo(meters, 6);
      expect([...samplerOf(planet).colours({ directions: towards(...at) })]).toEqual(colour);
      expect(samplerOf(planet).cloudDensities(0, towards(...at))[0]).toBeCloseTo(clouds, 9);
    }
  });

  it.each(PLANET_PRESETS)('%s is written and read back whole', (name) => {
    const document = { ...presetPlanet(name), layout: { height: [3, 4] } };
    expect(readPlanetFile({ name: 'copy.json', bytes: writePlanet(document) })).toEqual(document);
  });

  it('is read in any encoding, with any line ends and further keys', () => {
    const text = `\ufeff${JSON.stringify(planetJson(rampNodes(1000), { author: 'me' }), null, 2).replaceAll('\n', '\r\n')}`;
    for (const bytes of [Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
      expect(isPlanetFile('WORLD.JSON', bytes)).toBe(true);
      expect(heightOf(readPlanetFile({ name: 'WORLD.JSON', bytes }).planet, 30)).toBeCloseTo(3000, 6);
    }
    expect(isPlanetFile('SaddleTable.json', Buffer.from('[{"Name": "nodes"}]'))).toBe(false);
  });

  it('may name its nodes as it likes', () => {
    const text =
      '{"version":1,"nodes":{"__proto__":{"type":"add","a":"constructor","b":1},"constructor":{"type":"constant","value":2}},"outputs":{"mountainHeight":"__proto__"}}';
    expect(heightOf(readPlanetFile(textFile('odd.json', text)).planet)).toBe(3);
  });

  it('may have 500 nodes, and one that is used twice is evaluated once', () => {
    expect(heightOf(planetWith(chainOf(500)))).toBe(500);
    const doublings = Object.entries(chainOf(60)).map(([id, { a }]) => [id, add(a, a || 1)]);
    expect(heightOf(planetWith(Object.fromEntries(doublings)))).toBe(2 ** 59);
  });

  it.each([
    ['an unknown node', { height: { type: 'erode' } }, /node "height" has the unknown type "erode"/],
    ['a type that only objects have', { height: { type: 'toString' } }, /unknown type "toString"/],
    [
      'a dangling input',
      { height: add('hills') },
      /input a of node "height" is connected to "hills", and there is no such node/,
    ],
    ['a dangling output', { hills: add(1) }, /Mountain Height is connected to "height", and there is no such node/],
    ['a missing input', { height: { type: 'add', a: 1 } }, /node "height": b is missing/],
    [
      'a misspelt field',
      { height: { type: 'ridged', largestFeature: 5 } },
      /node "height": largestFeature is not a known field/,
    ],
    ['a value out of range', { height: { type: 'vectorElement', element: 4 } }, /node "height": element is wrong/],
    ['points that go back', { height: { type: 'curve', value: 0, points: [[1, 0], [0, 1]] } }, /node "height": points is wrong. Their inputs must rise/], // prettier-ignore
    ['a loop', { height: add('b'), b: add('c'), c: add('b') }, /node "b" would feed itself in a loop: b → c → b/],
    ['a loop that nothing uses', { height: add(1), spare: add('spare') }, /node "spare" would feed itself/],
    [
      'a position for a number',
      { height: add('p'), p: { type: 'surfacePos' } },
      /input a of node "height" takes a number, but node "p" gives a position/,
    ],
    [
      'a number for a position',
      { height: { type: 'vectorElement', vector: 5, element: 0 } },
      /input vector of node "height" takes a position/,
    ],
    [
      'Altitude in Mountain Height',
      { height: { type: 'altitude' } },
      /node "height" is Altitude, which comes from Mountain Height/,
    ],
    [
      'Slope by way of a distortion',
      {
        s: { type: 'slope' },
        d: { type: 'distort', resultScaleMeters: 's' },
        height: { type: 'hybrid', position: 'd' },
      },
      /node "s" is Slope, which comes from Mountain Height and so cannot feed it: s → d → height → Mountain Height/,
    ],
    [
      'an overflow',
      { big: { type: 'multiply', a: 1e308, b: 10 }, height: add('big') },
      /node "big" \(Multiply\) gives a result that is not finite.*overflows/,
    ],
    [
      'a division by zero on the equator',
      { l: { type: 'latitude' }, height: { type: 'divide', a: 1, b: 'l' } },
      /node "height" \(Divide\).* at latitude 0,.*divides by zero/,
    ],
    [
      'a colour that is not finite',
      {
        height: add(1),
        nan: { type: 'divide', a: 0, b: 0 },
        colour: { type: 'blendColours', a: '#000000', b: '#ffffff', mask: 'nan' },
      },
      /node "nan" \(Divide\) gives a result that is not finite/,
    ],
    ['too many nodes', chainOf(501), /501 nodes, and the limit is 500/],
  ])('with %s is refused by node and cause', (_, nodes, message) => {
    expect(() => readPlanetFile(planetFile(nodes))).toThrow(new RegExp(`^world\\.json: .*${message.source}`));
  });

  it('from a later version, or with no radius to speak of, says so', () => {
    expect(() => planetWith({}, { version: 2 })).toThrow('it is version 2, and this Sandtable reads up to 1');
    expect(() => planetWith(rampNodes(1), { radiusMeters: 0 })).toThrow('radiusMeters is wrong');
  });

  it('with odd values gives finite ground, or is refused', () =>
    expectSoundOrRefused(
      withOddValues(fixture('planets/v1.json')),
      readPlanetFile,
      ({ planet }) => expect(Number.isFinite(heightOf(planet))).toBe(true),
      60,
    ));

  it('that is damaged is read or refused, and nothing else', () =>
    expectGracefulOnDamage(fixture('planets/v1.json'), parsePlanet));
});
