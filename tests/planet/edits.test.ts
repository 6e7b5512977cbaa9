import { describe, expect, it } from 'vitest';
import {
  disconnected,
  newNode,
  NODE_TYPES,
  parsePlanet,
  refusalOf,
  renamed,
  sourcesFor,
  wiresOf,
  withNode,
  withoutNode,
  writePlanet,
} from '../../src/planet/core';
import { arranged, BOX, boxIdOf, freeSpotNear, heightOf as boxHeightOf } from '../../src/planet/model/graph-layout';
import { PLANET_PRESETS, presetPlanet } from '../../src/planet/model/presets';
import { heightOf, planetWith } from '../support/planet';

const { planet: earth } = presetPlanet('earth');
const reopened = (planet) => parsePlanet({ name: 'edited.json', bytes: writePlanet({ planet, layout: {} }) }).planet;

describe('editing the graph', () => {
  it('refuses a loop, another kind of value, and Altitude on the way to Mountain Height', () => {
    expect(refusalOf(earth, { nodeId: 'base', field: 'b' }, 'height')).toMatch(/in a loop: base → height → base/);
    expect(refusalOf(earth, { nodeId: 'base', field: 'b' }, 'drift')).toMatch(
      /takes a number, but node "drift" gives a position/,
    );
    expect(refusalOf(earth, { nodeId: 'base', field: 'b' }, 'chill')).toMatch(/"altitude" is Altitude/);
    expect(refusalOf(earth, { nodeId: 'dryness', field: 'b' }, 'chill')).toBeUndefined();
  });

  it('offers for each input exactly what would not be refused', () => {
    for (const socket of wiresOf(earth)) {
      const allowed = Object.keys(earth.nodes).filter((id) => !refusalOf(earth, socket, id));
      expect(sourcesFor(earth, socket).sort()).toEqual(allowed.sort());
    }
  });

  it('leaves a planet that opens again, whichever node is added or deleted', () => {
    const small = presetPlanet('latitude').planet;
    const edited = [
      ...Object.keys(NODE_TYPES).map((type) => withNode(small, 'added', newNode(type))),
      ...Object.keys(earth.nodes).map((id) => withoutNode(earth, id)),
    ];
    for (const planet of edited) expect(reopened(planet)).toEqual(planet);
  });

  it('keeps the ground when a node is renamed or a constant is disconnected', () => {
    const edited = disconnected(renamed(renamed(earth, 'inland', 'dry land'), 'height', 'top'), {
      nodeId: 'dry land',
      field: 'share',
    });
    expect([edited.nodes['dry land'].share, heightOf(edited, 10, 20)]).toEqual([0.65, heightOf(earth, 10, 20)]);
    expect(() => renamed(earth, 'inland', 'shelf')).toThrow('There is already a node "shelf"');
  });

  it('puts a new node beside the one that is where it was wanted', () => {
    const layout = { height: [0, 0], '#outputs': [900, 0] };
    expect(freeSpotNear({ planet: planetWith({ height: newNode('constant') }), layout }, [0, 10])).toEqual([0, 110]);
  });

  it.each(PLANET_PRESETS)('lays %s out from left to right, with no box over another', (name) => {
    const { planet } = presetPlanet(name);
    const spots = arranged(planet);
    for (const wire of wiresOf(planet))
      expect(spots[wire.sourceId][0] + BOX.width).toBeLessThan(spots[boxIdOf(wire)][0]);
    for (const [id, [x, y]] of Object.entries(spots)) {
      const within = Object.values(spots).filter(
        ([otherX, otherY]) => otherX === x && otherY >= y && otherY < y + boxHeightOf(planet, id),
      );
      expect(within).toHaveLength(1);
    }
  });
});
