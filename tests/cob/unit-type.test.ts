import { describe, expect, it } from 'vitest';
import { buildOf, changedType, rigOf, DEFAULT_TYPE_SETTINGS } from '../../src/cob/core';
import { encodeText } from '../../src/common/text';

const scriptOf = (text) => ({ name: 'bot.bos', bytes: encodeText(text) });
const typeOf = (text) => ({ ...DEFAULT_TYPE_SETTINGS, name: 'bot', model: null, extras: [], script: scriptOf(text) });
const edited = (type, text) => changedType(type, { script: scriptOf(text) });

describe('editing a script that has no model', () => {
  it('keeps the stand-in boxes until the pieces change, whatever else is built meanwhile', () => {
    const first = typeOf('piece base; Create() { sleep 1; }');
    const { model } = rigOf(first);
    rigOf(typeOf('piece turret;'));
    const second = edited(first, 'piece base; Create() { sleep 2; }');
    expect(rigOf(second).model).toBe(model);
    const third = edited(second, 'piece base, head; Create() { sleep 2; }');
    expect(rigOf(third).model.pieces.map(({ name }) => name)).toEqual(['base', 'head']);
  });

  it('keeps one rig of the last good program through several broken edits', () => {
    const good = typeOf('piece base; Create() { sleep 1; }');
    const broken = edited(good, 'piece base; Create() { sleep }');
    const stillBroken = edited(broken, 'piece base; Create() { slee }');
    expect(buildOf(stillBroken).isStale).toBe(true);
    expect(rigOf(stillBroken)).toBe(rigOf(broken));
    expect(rigOf(stillBroken).program.code).toEqual(rigOf(good).program.code);
    expect(rigOf(stillBroken).model).toBe(rigOf(good).model);
  });
});
