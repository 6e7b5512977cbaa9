import { InputError } from '../errors';

export interface LuaPlace {
  readonly file: string;
  /** From 1. */
  readonly line: number;
}

/** A mistake in a Lua file. The message starts with the file and line, where they are known. */
export class LuaError extends InputError {
  readonly reason: string;
  readonly place: LuaPlace | undefined;

  constructor(reason: string, place?: LuaPlace) {
    super(place ? `${place.file}:${place.line}: ${reason}` : reason);
    this.reason = reason;
    this.place = place;
  }
}

/** Too many steps or too much memory. Lua's `pcall` cannot catch it, and the state that threw it cannot run again. */
export class LuaLimitError extends LuaError {}
