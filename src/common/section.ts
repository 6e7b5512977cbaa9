import type { NamedBytes } from './bytes';
import type { v } from './schema';

export interface SectionSource {
  /** For messages: the level file and the section within it. */
  readonly name: string;
  /** The section's JSON, checked against a shape. */
  data<Output>(schema: v.GenericSchema<unknown, Output>): Output;
  /** One of the section's binary files. Throws if it is missing. */
  file(path: string): NamedBytes;
}

/** How a domain stores its part of the level file. */
export interface Section<State> {
  /** Raise it when a released shape changes, and let `read` migrate the older ones. */
  readonly version: number;
  /** A part that equals this is not written, and a level without the section has it. It must be plain JSON. */
  readonly empty?: State;
  /** Unchanged files must keep their buffers: autosave tells by identity what to write. */
  write(state: State): { data: object; files?: Record<string, Uint8Array> };
  read(source: SectionSource): State;
}
