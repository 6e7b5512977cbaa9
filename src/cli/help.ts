/** For `addHelpText('after', …)`. Each is a command line without the leading `sandtable`. */
export function examples(...lines: string[]): string {
  return ['', lines.length > 1 ? 'Examples:' : 'Example:', ...lines.map((line) => `  sandtable ${line}`)].join('\n');
}
