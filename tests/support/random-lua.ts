// Random Lua unit scripts for the test rig's model, which use threads, signals, waits and float arithmetic.
import { nextRandom } from '../../src/common/random';
import { RIG_PIECES } from './lua-units';

const PIECES = ['base', 'turret', 'barrel', 'flare', 'thigh', 'shin'];
const AXES = ['x_axis', 'y_axis', 'z_axis'];
const MASKS = ['1', '2', '3', '4', '6', 'KEY', "'word'"];
const FUNCTION_COUNT = 5;
export const RANDOM_FRAMES = 90;

/** Gives the script's text, and calls as `cob trace` takes them. */
export function randomLuaScript(seed) {
  const state = { seed: Math.imul(seed, 7919) };
  const below = (count) => Math.floor(nextRandom(state) * count);
  const pick = (list) => list[below(list.length)];
  const decimal = (most) => ((2 * nextRandom(state) - 1) * most).toFixed(below(4));
  const angle = () =>
    pick([decimal(7), `math.rad(${15 * (below(49) - 24)})`, 'math.pi', `(count * ${decimal(1)}) % 3.1`, 'value']);
  const turnSpeed = () => pick([decimal(20), `math.rad(${30 * (1 + below(24))})`, '0', 'math.sqrt(count + 2)']);
  // A spin on an axis whose turn is waited for corrupts the engine's heap, so the two keep to different axes.
  const spinning = () => pick(['base, z_axis', 'turret, x_axis', 'shin, y_axis']);
  const turning = () => pick(['base, y_axis', 'turret, y_axis', 'barrel, x_axis', 'thigh, z_axis', 'shin, x_axis']);
  const moving = () => `${pick(PIECES.slice(0, 3))}, ${pick(AXES)}`;

  function statement(index, depth) {
    const later = () => `work${index + 1 + below(FUNCTION_COUNT - index - 1)}`;
    const block = () => statements(index, depth + 1, 1 + below(4));
    const waited = (target, verb, rest) => `${verb}(${target}, ${rest}) WaitFor${verb}(${target})`;
    const simple = [
      () => `Turn(${pick([turning, turning, spinning])()}, ${angle()}, ${turnSpeed()})`,
      () => `Move(${moving()}, ${decimal(9)} + count / 7, ${pick([decimal(60), '30', '0'])})`,
      () => waited(turning(), 'Turn', `${angle()}, ${turnSpeed()}`),
      () => waited(moving(), 'Move', `${decimal(4)}, ${pick([decimal(60), '15'])}`),
      () => `WaitForTurn(${turning()})`,
      () => `WaitForMove(${moving()})`,
      () => `Spin(${spinning()}, ${decimal(12)}, ${pick([decimal(2), 'nil'])})`,
      () => `StopSpin(${spinning()}, ${pick([decimal(2), 'nil'])})`,
      () => `Sleep(${pick([below(400), 33 * below(6), '100 / 3 * 2'])})`,
      () => `Signal(${pick(MASKS)})`,
      () => `SetSignalMask(${pick(MASKS)})`,
      () => `count = (count * 3 + ${1 + below(9)}) % 17.3 Move(flare, ${pick(AXES)}, count)`,
      () => `value = select(${1 + below(3)}, UnitScript.GetPieceRotation(${pick(PIECES)}))`,
    ];
    const calls = [
      () => `StartThread(${later()}, ${angle()})`,
      () => `StartThread(${later()}, 1)`,
      () => `${later()}(2)`,
    ];
    const blocks = [
      () => `for step = 0, ${decimal(0.4)}, 0.1 do\n${block()}\nend`,
      () => `if ${pick(['count > 8', `UnitScript.IsInTurn(${turning()})`])} then\n${block()}\nelse\n${block()}\nend`,
      () => `while count ~= -1 do\n${statement(FUNCTION_COUNT - 1, 2)}\nSleep(${below(300)})\nend`,
    ];
    return pick([...simple, ...(index < FUNCTION_COUNT - 1 ? calls : []), ...(depth < 2 ? blocks : [])])();
  }

  const statements = (index, depth, count) => Array.from({ length: count }, () => statement(index, depth)).join('\n');
  const works = Array.from(
    { length: FUNCTION_COUNT },
    (_, index) => `function work${index}(value)\n${statements(index, 0, 3 + below(7))}\nend`,
  );
  const callIns = ['Create', 'StartMoving', 'FireWeapon', 'AimWeapon'];
  const text = [
    RIG_PIECES,
    'local count, KEY = 0, {}',
    ...works,
    ...callIns.map(
      (name) =>
        `function script.${name}(value)\nStartThread(work${below(3)}, value or 1)\nwork${below(FUNCTION_COUNT)}(0.5)\nend`,
    ),
  ].join('\n');
  const calls = Array.from({ length: 4 }, () => `${pick(callIns.slice(1))}:${decimal(3)}@${below(RANDOM_FRAMES - 10)}`);
  return { text, calls };
}
