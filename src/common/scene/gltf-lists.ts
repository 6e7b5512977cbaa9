// The lists of a glTF that is being written.
import type { GlbBufferView } from '../glb';

type ListName = 'nodes' | 'meshes' | 'cameras' | 'materials' | 'textures' | 'samplers' | 'images' | 'accessors';

export class GltfLists {
  /** glTF allows no empty list, so each is made with its first entry. */
  readonly json: Partial<Record<ListName, object[]>> = {};
  readonly views: GlbBufferView[] = [];
  readonly extensionsUsed = new Set<string>();
  readonly extensionsRequired = new Set<string>();

  /** Returns the entry's index. */
  add(list: ListName, entry: object): number {
    return (this.json[list] ??= []).push(entry) - 1;
  }

  addView(view: GlbBufferView): number {
    return this.views.push(view) - 1;
  }
}
