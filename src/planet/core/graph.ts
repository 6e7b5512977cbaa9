// The rules of the function graph: what may feed what.
import { InputError, quoted } from '../../common/errors';
import { describeNode, type ValueKind } from './node-types';
import { PLANET_LIMITS, type Planet, type PlanetNode } from './planet';
import { isColour, type Input } from './values';

export type Graph = Pick<Planet, 'nodes' | 'outputs'>;

export const OUTPUTS = {
  mountainHeight: { label: 'Mountain Height', kind: 'number' },
  colour: { label: 'Colour', kind: 'colour' },
} as const;
export type OutputName = keyof typeof OUTPUTS;

const KINDS_IN_WORDS: Record<ValueKind, string> = { number: 'a number', vector: 'a position', colour: 'a colour' };

export const isLink = (input: unknown): input is string => typeof input === 'string' && !isColour(input);

export function nodeOf({ nodes }: Pick<Graph, 'nodes'>, id: string): PlanetNode | undefined {
  return Object.hasOwn(nodes, id) ? nodes[id] : undefined;
}

/** The inputs that other nodes drive, each with that node's id. */
export function linksOf(node: PlanetNode): [field: string, id: string][] {
  return Object.entries(describeNode(node.type).fields).flatMap(([name, { isInput }]) =>
    isInput && isLink(node[name]) ? [[name, node[name]]] : [],
  );
}

const pathInWords = (ids: readonly string[]): string =>
  (ids.length > 8 ? [...ids.slice(0, 4), '…', ...ids.slice(-3)] : ids).join(' → ');

/** These nodes and all that they depend on, each after its inputs. Throws on a loop. */
export function topologicalOrder(graph: Graph, ends: readonly (Input | undefined)[]): string[] {
  const done = new Set<string>();
  const path: string[] = [];
  function visit(id: string): void {
    if (done.has(id)) return;
    if (path.includes(id)) {
      const loop = [...path.slice(path.indexOf(id)), id].reverse();
      throw new InputError(`node ${quoted(id)} would feed itself in a loop: ${pathInWords(loop)}.`);
    }
    path.push(id);
    for (const [, source] of linksOf(graph.nodes[id]!)) visit(source);
    done.add(path.pop()!);
  }
  ends.filter(isLink).forEach(visit);
  return [...done];
}

/** The largest feature, in metres, of the fractals that feed an input, or 0 if there is none. */
export function largestFeatureOf(graph: Graph, input: Input): number {
  return Math.max(
    0,
    ...topologicalOrder(graph, [input]).map((id) => Number(graph.nodes[id]!.largestFeatureMeters ?? 0)),
  );
}

/** The way from an Altitude or Slope node down to this one, if there is any. */
export function pathFromGround(graph: Graph, end: Input): string[] | undefined {
  const paths = new Map<string, string[]>();
  for (const id of topologicalOrder(graph, [end])) {
    const node = graph.nodes[id]!;
    const above = describeNode(node.type).needsGround
      ? []
      : linksOf(node)
          .map(([, source]) => paths.get(source))
          .find(Boolean);
    if (above) paths.set(id, [...above, id]);
  }
  return isLink(end) ? paths.get(end) : undefined;
}

function checkInput(graph: Graph, place: string, input: unknown, kind: ValueKind): void {
  if (input === undefined) return;
  const source = isLink(input) ? nodeOf(graph, input) : undefined;
  if (isLink(input) && !source)
    throw new InputError(`${place} is connected to ${quoted(input)}, and there is no such node.`);
  const given = source ? describeNode(source.type).gives : typeof input === 'number' ? 'number' : 'colour';
  if (given === kind) return;
  const giver = isLink(input) ? `node ${quoted(input)} gives` : 'it is given';
  const hint = { vectornumber: ' Put a Vector element between.', numbercolour: ' Put a Colour gradient between.' }[
    given + kind
  ];
  throw new InputError(`${place} takes ${KINDS_IN_WORDS[kind]}, but ${giver} ${KINDS_IN_WORDS[given]}.${hint ?? ''}`);
}

/** Throws, naming the node and the cause, unless the graph can be evaluated. */
export function checkGraph(graph: Graph): void {
  const ids = Object.keys(graph.nodes);
  checkNodeCount(ids.length);
  for (const [id, node] of Object.entries(graph.nodes)) {
    for (const [name, { kind, isInput }] of Object.entries(describeNode(node.type).fields)) {
      if (isInput) checkInput(graph, `input ${name} of node ${quoted(id)}`, node[name], kind as ValueKind);
    }
  }
  for (const [name, { label, kind }] of Object.entries(OUTPUTS))
    checkInput(graph, label, graph.outputs[name as OutputName], kind);
  topologicalOrder(graph, ids);
  const path = pathFromGround(graph, graph.outputs.mountainHeight);
  if (!path) return;
  const { label } = describeNode(graph.nodes[path[0]!]!.type);
  throw new InputError(
    `node ${quoted(path[0]!)} is ${label}, which comes from Mountain Height and so cannot feed it: ${pathInWords([...path, 'Mountain Height'])}.`,
  );
}

export function checkNodeCount(count: number): void {
  if (count > PLANET_LIMITS.nodes)
    throw new InputError(`the graph has ${count} nodes, and the limit is ${PLANET_LIMITS.nodes}.`);
}
