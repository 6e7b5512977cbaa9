// Changes to the graph. Each gives a new planet, or throws the reason why not.
import { InputError, messageOf, quoted } from '../../common/errors';
import { checkGraph, topologicalOrder, linksOf, nodeOf, OUTPUTS, type OutputName } from './graph';
import { describeNode, type NodeType } from './node-types';
import { isNodeId, NODE_ID_RULE, type Planet, type PlanetNode } from './planet';
import type { FieldValue, Input } from './values';

/** An input of a node, or with no node one of the planet's outputs. */
export interface Socket {
  readonly nodeId: string | null;
  readonly field: string;
}

function without<Value>(record: Readonly<Record<string, Value>>, key: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
}

export function inputAt({ nodes, outputs }: Planet, { nodeId, field }: Socket): Input | undefined {
  return nodeId === null ? outputs[field as OutputName] : (nodes[nodeId]![field] as Input | undefined);
}

function withUnchecked(planet: Planet, { nodeId, field }: Socket, value: FieldValue | undefined): Planet {
  const changed = (before: object): unknown =>
    value === undefined ? without(before as PlanetNode, field) : { ...before, [field]: value };
  if (nodeId === null) return { ...planet, outputs: changed(planet.outputs) as Planet['outputs'] };
  return { ...planet, nodes: { ...planet.nodes, [nodeId]: changed(planet.nodes[nodeId]!) as PlanetNode } };
}

/** Sets a field, or with a node's id connects that node to it. */
export function withField(planet: Planet, socket: Socket, value: FieldValue): Planet {
  if (inputAt(planet, socket) === value) return planet;
  const changed = withUnchecked(planet, socket, value);
  checkGraph(changed);
  return changed;
}

/** Why this node cannot be connected there, as a sentence, or undefined if it can. */
export function refusalOf(planet: Planet, socket: Socket, sourceId: string): string | undefined {
  try {
    withField(planet, socket, sourceId);
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/^./, (first) => first.toUpperCase());
  }
}

/** The nodes that can be connected there. It walks the graph once; `refusalOf` would walk it for each node. */
export function sourcesFor(planet: Planet, { nodeId, field }: Socket): string[] {
  const { kind } =
    nodeId === null ? OUTPUTS[field as OutputName] : describeNode(planet.nodes[nodeId]!.type).fields[field]!;
  const feedsHeight =
    nodeId === null
      ? field === 'mountainHeight'
      : topologicalOrder(planet, [planet.outputs.mountainHeight]).includes(nodeId);
  const barred = new Set<string>();
  return topologicalOrder(planet, Object.keys(planet.nodes)).filter((id) => {
    const node = planet.nodes[id]!;
    const { gives, needsGround } = describeNode(node.type);
    if (id === nodeId || (feedsHeight && needsGround) || linksOf(node).some(([, source]) => barred.has(source)))
      barred.add(id);
    return gives === kind && !barred.has(id);
  });
}

/** The input keeps a constant's value, and otherwise takes its default. */
export function disconnected(planet: Planet, socket: Socket): Planet {
  const source = nodeOf(planet, String(inputAt(planet, socket)));
  const { nodeId, field } = socket;
  if (nodeId === null) return withUnchecked(planet, socket, field === 'colour' ? undefined : 0);
  const described = describeNode(planet.nodes[nodeId]!.type).fields[field]!;
  const { min = -Infinity, max = Infinity } = (described.kind === 'number' && described.range) || {};
  const kept = source?.type === 'constant' ? (source.value as number) : NaN;
  return withUnchecked(planet, socket, kept >= min && kept <= max ? kept : described.initial);
}

/** Every connection, by the socket that it ends in. */
export function wiresOf(planet: Planet): (Socket & { readonly sourceId: string })[] {
  return [
    ...Object.entries(planet.nodes).flatMap(([nodeId, node]) =>
      linksOf(node).map(([field, sourceId]) => ({ nodeId, field, sourceId })),
    ),
    ...Object.entries(planet.outputs).flatMap(([field, sourceId]) =>
      typeof sourceId === 'string' ? [{ nodeId: null, field, sourceId }] : [],
    ),
  ];
}

export function freshId(planet: Planet, stem: string): string {
  const base = stem.replace(/\d+$/, '').slice(0, 60) || 'node';
  for (let count = 1; ; count++) {
    const id = count === 1 ? base : `${base}${count}`;
    if (!nodeOf(planet, id)) return id;
  }
}

export function newNode(type: NodeType): PlanetNode {
  const fields = Object.entries(describeNode(type).fields).filter(([, { initial }]) => initial !== undefined);
  return { type, ...Object.fromEntries(fields.map(([name, { initial }]) => [name, initial])) };
}

export function withNode(planet: Planet, id: string, node: PlanetNode): Planet {
  const changed = { ...planet, nodes: { ...planet.nodes, [id]: node } };
  checkGraph(changed);
  return changed;
}

export function withoutNode(planet: Planet, id: string): Planet {
  const loose = wiresOf(planet)
    .filter(({ sourceId }) => sourceId === id)
    .reduce(disconnected, planet);
  return { ...loose, nodes: without(loose.nodes, id) };
}

export function renamed(planet: Planet, id: string, newId: string): Planet {
  if (newId === id) return planet;
  if (!isNodeId(newId)) throw new InputError(`${quoted(newId)} will not do: ${NODE_ID_RULE}.`);
  if (nodeOf(planet, newId)) throw new InputError(`There is already a node ${quoted(newId)}.`);
  const rewired = wiresOf(planet)
    .filter(({ sourceId }) => sourceId === id)
    .reduce((before, socket) => withUnchecked(before, socket, newId), planet);
  const entries = Object.entries(rewired.nodes).map(
    ([nodeId, node]) => [nodeId === id ? newId : nodeId, node] as const,
  );
  return { ...rewired, nodes: Object.fromEntries(entries) };
}
