import { extensionOf, type NamedBytes } from '../../common/bytes';
import { inContext, InputError, quoted } from '../../common/errors';
import { checkShape, integerIn, nameSchema, numberIn, parseJson, v } from '../../common/schema';
import { decodeText, encodeText } from '../../common/text';
import { checkGraph, checkNodeCount } from './graph';
import { BASES, describeNode, NODE_TYPES, type Field, type NodeType } from './node-types';
import {
  DEFAULT_AIR,
  DEFAULT_CLOUDS,
  DEFAULT_OCEAN,
  DEFAULT_RADIUS_METERS,
  FOURTH_METERS_RANGE,
  isNodeId,
  NODE_ID_RULE,
  PLANET_LIMITS,
  RADIUS_METERS_RANGE,
  SKY_METERS_RANGE,
  type PlanetDocument,
  type PlanetNode,
} from './planet';
import { FEATURE_METERS_RANGE, isColour, SEED_RANGE } from './values';

const VERSION = 1;

const finite = v.pipe(v.number(), v.finite('It is not a finite number'));
const colour = v.custom<string>(isColour, 'Write a colour as "#rrggbb"');
const table = v.custom<Record<string, unknown>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'It must be an object',
);

const planetSchema = v.object({
  name: v.optional(nameSchema),
  radiusMeters: v.optional(numberIn(RADIUS_METERS_RANGE), DEFAULT_RADIUS_METERS),
  fourthMeters: v.optional(numberIn(FOURTH_METERS_RANGE), 0),
  seed: v.optional(integerIn(SEED_RANGE), 0),
  nodes: table,
  outputs: v.strictObject({ mountainHeight: v.union([v.string(), finite]), colour: v.exactOptional(v.string()) }),
  ocean: v.optional(
    v.strictObject({ isPresent: v.optional(v.boolean(), true), colour: v.optional(colour, DEFAULT_OCEAN.colour) }),
    {},
  ),
  air: v.optional(
    v.strictObject({
      heightMeters: v.optional(numberIn(SKY_METERS_RANGE), DEFAULT_AIR.heightMeters),
      colour: v.optional(colour, DEFAULT_AIR.colour),
    }),
    {},
  ),
  clouds: v.optional(
    v.pipe(
      v.array(
        v.strictObject({
          altitudeMeters: numberIn(SKY_METERS_RANGE),
          cover: v.optional(numberIn({ min: 0, max: 1 }), DEFAULT_CLOUDS.cover),
          largestFeatureMeters: v.optional(numberIn(FEATURE_METERS_RANGE), DEFAULT_CLOUDS.largestFeatureMeters),
          colour: v.optional(colour, DEFAULT_CLOUDS.colour),
          seed: v.optional(integerIn(SEED_RANGE), 0),
        }),
      ),
      v.maxLength(PLANET_LIMITS.clouds, `The limit is ${PLANET_LIMITS.clouds} layers`),
    ),
    [],
  ),
  layout: v.optional(v.record(v.string(), v.tuple([finite, finite])), {}),
});

function pairsSchema(second: v.GenericSchema): v.GenericSchema {
  return v.pipe(
    v.array(v.strictTuple([finite, second])),
    v.minLength(2, 'It needs at least 2'),
    v.maxLength(PLANET_LIMITS.points, `The limit is ${PLANET_LIMITS.points}`),
    v.check((pairs) => pairs.every(([x], index) => index === 0 || x > pairs[index - 1]![0]), 'Their inputs must rise'),
  );
}

function valueSchema(field: Field): v.GenericSchema {
  switch (field.kind) {
    case 'number':
      return field.range ? (field.isWhole ? integerIn : numberIn)(field.range) : finite;
    case 'vector':
    case 'colour':
      // A number is let through, because `checkGraph` gives the clearer message for it.
      return finite;
    case 'basis':
      return v.picklist(Object.keys(BASES));
    case 'switch':
      return v.boolean();
    case 'points':
      return pairsSchema(finite);
    case 'stops':
      return pairsSchema(colour);
  }
}

function fieldSchema(field: Field): v.GenericSchema {
  const schema = v.lazy((value) => (field.isInput && typeof value === 'string' ? v.string() : valueSchema(field)));
  if (field.isRequired) return schema;
  return field.initial === undefined ? v.exactOptional(schema) : v.optional(schema, field.initial);
}

function readNode(fileName: string, id: string, data: unknown): PlanetNode {
  const place = `${fileName}: node ${quoted(id)}`;
  if (!isNodeId(id)) throw new InputError(`${place}: ${NODE_ID_RULE}.`);
  const { type } = checkShape(place, v.object({ type: v.string() }), data);
  if (!Object.hasOwn(NODE_TYPES, type))
    throw new InputError(
      `${place} has the unknown type ${quoted(type)}. The types are ${Object.keys(NODE_TYPES).join(', ')}.`,
    );
  const fields = Object.entries(describeNode(type as NodeType).fields).map(
    ([name, field]) => [name, fieldSchema(field)] as const,
  );
  return checkShape(place, v.strictObject({ type: v.string(), ...Object.fromEntries(fields) }), data) as PlanetNode;
}

/** Checks all but the results, which takes the evaluator; see `checkResults`. What is left out takes its default. */
export function planetFromJson(fileName: string, json: unknown, usualName = 'Planet'): PlanetDocument {
  const { version } = checkShape(fileName, v.object({ version: integerIn({ min: 1, max: Infinity }) }), json);
  if (version > VERSION)
    throw new InputError(
      `${fileName}: it is version ${version}, and this Sandtable reads up to ${VERSION}. Update Sandtable.`,
    );
  const { name = usualName, nodes: written, layout, ...others } = checkShape(fileName, planetSchema, json);
  inContext(fileName, () => checkNodeCount(Object.keys(written).length));
  const nodes = Object.fromEntries(Object.entries(written).map(([id, data]) => [id, readNode(fileName, id, data)]));
  const planet = { name, ...others, nodes };
  inContext(fileName, () => checkGraph(planet));
  return { planet, layout };
}

export function parsePlanet(file: NamedBytes, usualName?: string): PlanetDocument {
  if (file.bytes.length > PLANET_LIMITS.megabytes * 2 ** 20)
    throw new InputError(`${file.name}: a planet file may have at most ${PLANET_LIMITS.megabytes} MB.`);
  if (file.bytes.length === 0) throw new InputError(`${file.name}: the file is empty.`);
  return planetFromJson(file.name, parseJson(file), usualName);
}

/** Tables are JSON too, so a planet is told by its keys, from the start of the file. */
export function isPlanetFile(name: string, head: Uint8Array): boolean {
  return extensionOf(name) === 'json' && /^\s*\{[^]*"(radiusMeters|nodes|outputs)"\s*:/.test(decodeText(head));
}

export function planetToJson({ planet, layout }: PlanetDocument): object {
  return { version: VERSION, ...planet, layout };
}

/** A node to a line, so that it reads and compares well. */
export function writePlanet(document: PlanetDocument): Uint8Array {
  const lines = (object: object, indent: string): string => {
    const entries = Object.entries(object).map(([key, value]: [string, object]) => {
      return `${indent}  ${JSON.stringify(key)}: ${value === document.planet.nodes ? lines(value, '  ') : JSON.stringify(value)}`;
    });
    return `{\n${entries.join(',\n')}\n${indent}}`;
  };
  return encodeText(`${lines(planetToJson(document), '')}\n`);
}
