// Clips as BOS functions.
import { InputError, quoted } from '../../../common/errors';
import { formatDecimal } from '../../../common/text';
import { channelOf } from '../bench/channels';
import type { PieceModel } from '../formats/model';
import { FIXED_ONE, FRAME_MS, FRAMES_PER_SECOND, scriptSpeedOf } from '../program';
import type { UnitType } from '../units/unit-type';
import {
  AS_KEYED_PERCENT_RANGE,
  beatInWords,
  CALL_INS_OF_TRIGGER,
  CATCH_UP_PERCENT,
  indented,
  PACE_PERCENT_RANGE,
  paragraphs,
  type Beat,
  type Motion,
  type Plan,
} from './plan';

/** The ending that a script's own call-in gets when a clip takes its place. */
export const SET_ASIDE = 'BeforeKeys';
/** Scripts use the lowest bits for their own signals, so clips take theirs from the top. */
const FIRST_SIGNAL = 2 ** 30;
/**
 * Compilers count 182 units to a degree, and the engine 182.044. Up to a right angle that costs 0.02° at most, and an angle
 * is written as it was keyed. A larger one is corrected.
 */
const UNCORRECTED_DEGREES = 90;
const DEGREE_CORRECTION = FIXED_ONE / 360 / 182;

export interface BosSetting extends Pick<UnitType, 'linear' | 'angular'> {
  readonly model: PieceModel;
  /** What the rest of the script declares. */
  readonly pieceNames: readonly string[];
  readonly functionNames: readonly string[];
}

function pieceName({ model }: BosSetting, piece: number): string {
  const { name } = model.pieces[piece]!;
  if (/^[a-z_]\w*$/i.test(name)) return name.toLowerCase();
  throw new InputError(
    `BOS cannot name the piece ${quoted(name)}. Rename it in the model with letters and digits only.`,
  );
}

/** Speeds are rounded up, with room for what the compiler cuts off, so that a piece is never a frame late. */
function statement(setting: BosSetting, motion: Motion, frames: number, pace?: string): string {
  const { channel, target, distance } = motion;
  const { piece, verb, axis } = channelOf(channel);
  const head = `${verb} ${pieceName(setting, piece)} to ${'xyz'[axis]!}-axis`;
  const perSecond = FRAMES_PER_SECOND / frames;
  if (verb === 'turn') {
    const correction = setting.angular === 'exact' ? 1 : DEGREE_CORRECTION;
    const angle = Math.abs(target) > UNCORRECTED_DEGREES ? target * correction : target;
    const margin = Math.abs(target) + distance > UNCORRECTED_DEGREES ? 0.05 : 0.012;
    const speed = Math.ceil(10 * ((distance + margin) * perSecond * correction + 0.01)) / 10;
    return `${head} <${formatDecimal(angle, 2)}> speed <${speed}>${pace ? ` * ${pace} / 100` : ''};`;
  }
  const perElmo = FIXED_ONE / setting.linear;
  const speed = Math.ceil(100 * perElmo * ((distance + 0.001) * perSecond + 0.002)) / 100;
  // A length is a large number, so it is divided first.
  return `${head} [${formatDecimal(target * perElmo, 4)}] speed [${speed}]${pace ? ` / 100 * ${pace}` : ''};`;
}

/** `sleep n` takes floor(n / 33) + 1 frames. */
const sleepFor = (frames: number): string => `sleep ${FRAME_MS * frames - 1};`;
const braced = (head: string, body: readonly string[]): string[] => [head, '{', ...indented(body), '}'];

function paceFunction({ clip }: Plan, prefix: string): string[] {
  const keyedSpeed = scriptSpeedOf(clip.elmosPerSecond);
  const { min, max } = PACE_PERCENT_RANGE;
  return [
    `// Times the next keyed frames. They play as keyed at ${clip.elmosPerSecond} elmos a second, and in proportion at other speeds.`,
    ...braced(`Time${clip.name}(keyedFrames)`, [
      'var speedPercent, playedFrames;',
      `speedPercent = ((get CURRENT_SPEED) * 100 + ${Math.floor(keyedSpeed / 2)}) / ${keyedSpeed};`,
      'if (speedPercent == 0) speedPercent = 100;',
      `if (speedPercent >= ${AS_KEYED_PERCENT_RANGE.min} && speedPercent <= ${AS_KEYED_PERCENT_RANGE.max}) speedPercent = 100;`,
      `if (speedPercent < ${min}) speedPercent = ${min};`,
      `if (speedPercent > ${max}) speedPercent = ${max};`,
      '// A sleep lasts whole frames, so the remainder is carried over.',
      `${prefix}Carry = ${prefix}Carry + keyedFrames * 100;`,
      `playedFrames = ${prefix}Carry / speedPercent;`,
      `${prefix}Carry = ${prefix}Carry - playedFrames * speedPercent;`,
      `${prefix}Sleep = playedFrames * ${FRAME_MS} - 1;`,
      `${prefix}Pace = ${CATCH_UP_PERCENT};`,
      `if (playedFrames > 1) ${prefix}Pace = (keyedFrames * 100 + playedFrames - 1) / playedFrames;`,
    ]),
  ];
}

function callIns(setting: BosSetting, { clip }: Plan): string[][] {
  return CALL_INS_OF_TRIGGER[clip.trigger].map((name, index) => {
    const parameter = name === 'StartMoving' ? 'reversing' : '';
    const runsOld = clip.keepsOldCallIns && setting.functionNames.includes(name + SET_ASIDE);
    return braced(`${name}(${parameter})`, [
      ...(runsOld ? [`start-script ${name}${SET_ASIDE}(${parameter});`] : []),
      `call-script ${index === 0 ? '' : 'Stop'}${clip.name}();`,
    ]);
  });
}

function clipLines(setting: BosSetting, plan: Plan, index: number): string[] {
  const { clip, isPaced } = plan;
  const signal = `SIG_${clip.name.toUpperCase()}_KEYS`;
  const prefix = clip.name[0]!.toLowerCase() + clip.name.slice(1);
  const blend = (motions: readonly Motion[]): string[] =>
    motions.map((motion) => statement(setting, motion, clip.blendFrames));
  const beatLines = (beat: Beat): string[] => [
    `// ${beatInWords(beat)}`,
    ...(isPaced ? [`call-script Time${clip.name}(${beat.frames});`] : []),
    ...beat.motions.map((motion) => statement(setting, motion, beat.frames, isPaced ? `${prefix}Pace` : undefined)),
    isPaced ? `sleep ${prefix}Sleep;` : sleepFor(beat.frames),
  ];
  const beats = paragraphs(plan.beats.map(beatLines));
  const opening = [
    `signal ${signal};`,
    `set-signal-mask ${signal};`,
    ...(isPaced ? [`${prefix}Carry = 0;`] : []),
    'sleep 0; // A call-in runs between two frames, which would cut the first sleep short.',
  ];
  const leadIn = ['// Into frame 0', ...blend(plan.leadIn), sleepFor(clip.blendFrames)];
  return paragraphs([
    [
      `#define ${signal} ${FIRST_SIGNAL / 2 ** index}`,
      ...(isPaced ? ['#ifndef CURRENT_SPEED', '#define CURRENT_SPEED 29', '#endif'] : []),
      ...(isPaced ? [`static-var ${prefix}Pace, ${prefix}Sleep, ${prefix}Carry;`] : []),
    ],
    isPaced ? paceFunction(plan, prefix) : [],
    braced(`${clip.name}()`, paragraphs([opening, leadIn, clip.isLoop ? braced('while (TRUE)', beats) : beats])),
    braced(`Stop${clip.name}()`, [`signal ${signal};`, ...blend(plan.stop)]),
    ...callIns(setting, plan),
  ]);
}

export function bosLines(setting: BosSetting, plans: readonly Plan[]): string[] {
  const declared = new Set(setting.pieceNames.map((name) => name.toLowerCase()));
  const used = new Set(plans.flatMap(({ pieces }) => pieces.map((piece) => pieceName(setting, piece))));
  const undeclared = [...used].filter((name) => !declared.has(name));
  return paragraphs([
    undeclared.length > 0 ? [`piece ${undeclared.join(', ')};`] : [],
    ...plans.map((plan, index) => clipLines(setting, plan, index)),
  ]);
}
