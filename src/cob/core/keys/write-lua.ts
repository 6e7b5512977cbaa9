// Clips as functions of a Lua unit script.
import { formatDecimal } from '../../../common/text';
import { channelOf } from '../bench/channels';
import type { PieceModel } from '../formats/model';
import { FRAME_MS, FRAMES_PER_SECOND, scriptSpeedOf } from '../program';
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

/** A Lua 5.1 function can use 60 outer locals, and a chunk can hold 200 with those of the rest of the script. */
const MAX_PIECE_LOCALS = 40;
/** Lua's own words, and the names in lower case that the written code uses. */
const RESERVED =
  /^(and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while|math|piece|script|pace|frames|carry|[xyz]_axis)$/;

const block = (head: string, body: readonly string[]): string[] => [head, ...indented(body), 'end'];

function pieceLookup(name: string): string {
  const escaped = name.replace(/['\\\p{Cc}]/gu, (character) => `\\${String(character.charCodeAt(0)).padStart(3, '0')}`);
  return `piece('${escaped}')`;
}

/** Lua takes the model's own axes. Speeds are rounded up, so that a piece is never a frame late. */
function statement(pieces: ReadonlyMap<number, string>, motion: Motion, frames: number, pace = ''): string {
  const { piece, verb, axis, sign } = channelOf(motion.channel);
  const head = `${pieces.get(piece)!}, ${'xyz'[axis]!}_axis`;
  const target = formatDecimal(sign * motion.target, 3);
  const speedAllowing = (margin: number, steps: number): number =>
    Math.ceil((steps * (motion.distance + margin) * FRAMES_PER_SECOND) / frames) / steps;
  return verb === 'turn'
    ? `Turn(${head}, math.rad(${target}), math.rad(${speedAllowing(0.01, 10)})${pace})`
    : `Move(${head}, ${target}, ${speedAllowing(0.001, 100)}${pace})`;
}

function paceFunction({ clip }: Plan): string[] {
  const keyedSpeed = scriptSpeedOf(clip.elmosPerSecond);
  const { min, max } = PACE_PERCENT_RANGE;
  return [
    `-- Times the next keyed frames. They play as keyed at ${clip.elmosPerSecond} elmos a second, and in proportion at other speeds.`,
    'local frames, pace, carry',
    ...block(`local function Time${clip.name}(keyedFrames)`, [
      `local percent = math.floor(GetUnitValue(COB.CURRENT_SPEED) / ${keyedSpeed} * 100 + 0.5)`,
      `if percent == 0 or (percent >= ${AS_KEYED_PERCENT_RANGE.min} and percent <= ${AS_KEYED_PERCENT_RANGE.max}) then percent = 100 end`,
      `percent = math.max(${min}, math.min(percent, ${max}))`,
      '-- A sleep lasts whole frames, so the remainder is carried over.',
      'carry = carry + keyedFrames * 100',
      'frames = math.floor(carry / percent)',
      'carry = carry - frames * percent',
      `pace = frames > 1 and keyedFrames / frames or ${CATCH_UP_PERCENT / 100}`,
    ]),
  ];
}

function callIns({ clip }: Plan): string[][] {
  return CALL_INS_OF_TRIGGER[clip.trigger].map((name, index) => {
    const own = index === 0 ? `StartThread(${clip.name})` : `Stop${clip.name}()`;
    if (!clip.keepsOldCallIns) return block(`function script.${name}()`, [own]);
    return [
      `local Old${name} = script.${name}`,
      ...block(`function script.${name}(...)`, [`if Old${name} then Old${name}(...) end`, own]),
    ];
  });
}

function clipLines(model: PieceModel, plan: Plan): string[] {
  const { clip, isPaced } = plan;
  const signal = `SIG_${clip.name.toUpperCase()}`;
  const locals: string[] = [];
  const pieces = new Map<number, string>();
  for (const piece of plan.pieces) {
    const { name } = model.pieces[piece]!;
    const local = name.toLowerCase();
    const canBeLocal =
      /^[a-z]\w*$/.test(local) && !RESERVED.test(local) && local !== clip.name && locals.length < MAX_PIECE_LOCALS;
    if (canBeLocal) locals.push(`local ${local} = ${pieceLookup(name)}`);
    pieces.set(piece, canBeLocal ? local : pieceLookup(name));
  }
  const blend = (motions: readonly Motion[]): string[] =>
    motions.map((motion) => statement(pieces, motion, clip.blendFrames));
  const beatLines = (beat: Beat): string[] => [
    `-- ${beatInWords(beat)}`,
    ...(isPaced ? [`Time${clip.name}(${beat.frames})`] : []),
    ...beat.motions.map((motion) => statement(pieces, motion, beat.frames, isPaced ? ' * pace' : '')),
    isPaced ? `if frames > 0 then Sleep(frames * ${FRAME_MS}) end` : `Sleep(${beat.frames * FRAME_MS})`,
  ];
  const beats = paragraphs(plan.beats.map(beatLines));
  const opening = [`Signal(${signal})`, `SetSignalMask(${signal})`, ...(isPaced ? ['carry = 0'] : [])];
  const leadIn = ['-- Into frame 0', ...blend(plan.leadIn), `Sleep(${clip.blendFrames * FRAME_MS})`];
  const body = paragraphs([
    [...locals, `local ${signal} = {}`],
    isPaced ? paceFunction(plan) : [],
    block(
      `function ${clip.name}()`,
      paragraphs([opening, leadIn, clip.isLoop ? block('while true do', beats) : beats]),
    ),
    block(`function Stop${clip.name}()`, [`Signal(${signal})`, ...blend(plan.stop)]),
    ...callIns(plan),
  ]);
  return block('do', body);
}

export function luaLines(model: PieceModel, plans: readonly Plan[]): string[] {
  return paragraphs(plans.map((plan) => clipLines(model, plan)));
}
