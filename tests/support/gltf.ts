import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';

/** The errors that Khronos's validator finds. */
export async function gltfErrorsIn(bytes) {
  const { issues } = await validateBytes(bytes, { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity === 0);
}

/** All that it finds, down to its hints, as lines. */
export async function gltfRemarksOn(bytes) {
  const { issues } = await validateBytes(bytes, { maxIssues: 20 });
  return issues.messages.map(({ code, pointer }) => `${code} ${pointer}`);
}

/** As glTF Transform reads it. */
export async function readGlb(bytes) {
  return (await new NodeIO().registerExtensions(ALL_EXTENSIONS).readBinary(bytes)).getRoot();
}
