import { expect, it } from 'vitest';
import { fixture, fixturePath, jsonAt } from '../support/files';
import { firstDifference, luaType, traceLua } from '../support/lua-units';

const named = (name) => ({ name, bytes: fixture(`lua/${name}`).bytes });
const INCLUDES = ['shared/legs.lua', 'shared/bare.lua'].map(named);

it.each(jsonAt(fixturePath('lua/jobs.json')))(
  'the case $name moves as it did in the real engine',
  ({ name, frames, calls }) => {
    const trace = traceLua(luaType(named(`${name}.lua`), INCLUDES), frames, calls);
    const errors = trace.frames.flatMap((frame) => frame.errors ?? []);
    expect(errors).toHaveLength(name === 'errors' ? 5 : 0);
    expect(firstDifference(trace, jsonAt(fixturePath(`lua/${name}.trace.json`)))).toBeUndefined();
  },
);
