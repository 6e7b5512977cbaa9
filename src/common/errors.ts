/** A fault in what the user gave us. Its message is written for them and is shown as it is. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Quotes a piece of the user's file in a message, short and on one line. */
export function quoted(text: string): string {
  const printable = text.replace(/\p{Cc}/gu, '?');
  return `"${printable.length > 40 ? `${printable.slice(0, 40)}…` : printable}"`;
}

/** Runs a check on something that came out of a larger file, and puts that file's name before its message. */
export function inContext(fileName: string, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${fileName}: ${error.message}`) : error;
  }
}
