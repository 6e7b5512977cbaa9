import { validateBytes } from 'gltf-validator';

/** The errors that Khronos's validator finds. */
export async function gltfErrorsIn(bytes) {
  const { issues } = await validateBytes(bytes, { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity === 0);
}
