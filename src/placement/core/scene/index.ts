import type { Placement, PropKind } from '../placement';
import { shapeOf } from '../shapes';
import { holding, meshesOfKind } from './meshes';

export { boxBodyOf } from './box';
export { propScene, propsInScene } from './nodes';

/** One kind of prop as a file of its own. `variant` is what `variantOf` gives for a tree or a rock. */
export async function writePropGlb(
  placement: Pick<Placement, 'models'>,
  kind: PropKind,
  variant = 0,
): Promise<Uint8Array> {
  const { writeSceneGlb } = await import('../../../common/scene/write-scene');
  const { name } = shapeOf(placement, kind);
  return writeSceneGlb({ name, children: [{ name, ...holding(meshesOfKind(placement, kind, variant)) }] });
}
