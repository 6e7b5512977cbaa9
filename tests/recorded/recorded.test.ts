// The JSON files here were recorded from a release. Add to them, but change an entry only to correct a wrong result.
import { describe, expect, it } from 'vitest';
import { REGISTRY } from '../support/store';
import { outcomeOf, promisesIn, withoutNewExtensions } from './command-line';
import commandLine from './command-line.json';
import levelFiles from './level-files.json';
import params from './params.json';

describe('as released', () => {
  it('every parameter has its id, its kind, its unit and its range', () => {
    const described = Object.keys(params).map((id) => {
      const { kind, unit, min, max, choices, write } = REGISTRY.params.get(id) ?? {};
      // A choice may gain values. It must keep the released ones.
      const released = params[id].split(/[ |]/);
      const kept = Object.keys(choices ?? {}).filter((choice) => released.includes(choice));
      const range = kind === 'number' ? `${min} to ${max} ${unit}` : kept.join('|');
      return [id, `${write ? '' : 'read-only '}${kind} ${range}`.trim()];
    });
    expect(Object.fromEntries(described)).toEqual(params);
  });

  it.each(Object.entries(levelFiles))('%s saves to the same bytes', (name, sha256) => {
    expect(outcomeOf(`convert ${name} out.sandtable`).files).toEqual({ 'out.sandtable': sha256 });
  });

  it.each(Object.entries(commandLine))('sandtable %s gives the same output', (line, outcome) => {
    const { stdout, stderr, ...others } = outcomeOf(line);
    const isHelp = line.endsWith('--help');
    if (isHelp) expect(promisesIn(stdout)).toEqual(expect.arrayContaining(promisesIn(outcome.stdout)));
    expect({
      ...others,
      stdout: isHelp ? outcome.stdout : stdout,
      stderr: withoutNewExtensions(stderr, outcome.stderr),
    }).toEqual(outcome);
  });
});
