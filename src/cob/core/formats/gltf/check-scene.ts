import type { NamedBytes } from '../../../../common/bytes';
import type { FindFile } from '../model';
import { openGltf } from './document';

const MAX_NODES = 100_000;
const MAX_DEPTH = 200;

/** Checks what three's loader takes on trust: that the nodes form a tree, and that the data is all in the file. */
export function checkGltfScene(file: NamedBytes, findFile: FindFile, maxVertices: number): void {
  const document = openGltf(file, findFile);
  const { nodes, accessors, bufferViews, scenes } = document.json;
  if (scenes.length === 0) document.refuse('it has no scene');
  if (nodes.length > MAX_NODES) document.refuse(`it has more than ${MAX_NODES} nodes`);
  const parents = new Map<number, number>();
  for (const [index, { children }] of nodes.entries()) {
    for (const child of children) {
      if (parents.has(child)) document.refuse(`nodes[${child}] has two parents`);
      document.item('nodes', child);
      parents.set(child, index);
    }
  }
  for (const index of nodes.keys()) {
    let depth = 0;
    for (let above = parents.get(index); above !== undefined; above = parents.get(above))
      if (++depth > MAX_DEPTH) document.refuse(`its node tree loops, or is over ${MAX_DEPTH} deep, at nodes[${index}]`);
  }
  for (const index of bufferViews.keys()) document.viewBytes(index);
  for (const [index, { bufferView, count, byteOffset }] of accessors.entries()) {
    if (bufferView === undefined) {
      if (count > maxVertices / accessors.length)
        document.refuse(`accessors[${index}] claims ${count} values, which the file does not hold`);
    } else if (byteOffset % document.layout(index, bufferView).componentBytes !== 0)
      document.refuse(`accessors[${index}] starts at byte ${byteOffset}, which is no multiple of its values' size`);
  }
}
