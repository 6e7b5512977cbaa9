/** Bundlers disagree on whether a CommonJS module's default export is unwrapped. */
export const unwrapped = <Value>(imported: Value): Value => (imported as { default?: Value }).default ?? imported;
