// What the dope sheet says of its clip: whether the script holds it, and whether the unit does what the keys ask.
import type { State, Store } from '../../../store';
import {
  bakeClip,
  buildOf,
  channelOf,
  channelValue,
  drivenChannels,
  gapBetween,
  isTurn,
  legsOf,
  lineOfClip,
  pieceNamed,
  threadsOf,
  writtenStateOf,
  type Clip,
  type PieceModel,
} from '../../core';
import { updateBench } from '../bench-ui';
import { problemsOf } from '../problems';
import { takeOf } from '../take';
import { typeInFocus } from '../units';
import { previewedFrames } from './preview';
import { clipInFocus, updateSheet } from './sheet-ui';

/** More than the script may stray from an eased curve. */
const OFF_KEY = { elmos: 0.2, degrees: 2 };

export interface SheetStatus {
  readonly text: string;
  readonly tone: '' | 'invites' | 'warning' | 'error';
}

/** Many scripts have a thread that puts the legs back for as long as it believes that the unit stands still. */
function suspectsInWords(state: State, clip: Clip): string {
  const { rig, machine, unit } = takeOf(state)!.sim;
  if (clip.trigger === 'moving' && unit.elmosPerSecond === 0) return "The unit's speed is 0, so it never walks.";
  const others = threadsOf(rig, machine).filter(({ functions }) => !functions.includes(clip.name));
  const names = [...new Set(others.flatMap(({ functions }) => functions.at(-1) ?? []))];
  return names.length > 0
    ? `Other code moves it too: see ${names.join(', ')}.`
    : 'An order or other code moves it too.';
}

function whatStrays(state: State, model: PieceModel, clip: Clip): string | undefined {
  const { poses } = bakeClip(model, clip);
  const channels = drivenChannels(poses);
  for (const [frame, posture] of previewedFrames(state).entries()) {
    const strays = (channel: number): boolean =>
      Math.abs(gapBetween(channel, channelValue(model, posture, channel), poses[frame]![channel]!)) >
      OFF_KEY[isTurn(channel) ? 'degrees' : 'elmos'];
    const channel = channels.find(strays);
    if (channel === undefined) continue;
    const { name } = model.pieces[channelOf(channel).piece]!;
    return `${name} is off its keys at frame ${frame}. ${suspectsInWords(state, clip)}`;
  }
  return undefined;
}

function whatIsOutOfReach(model: PieceModel, clip: Clip): string | undefined {
  const [pin, frames] = [...bakeClip(model, clip).framesOutOfReach].find(([, missed]) => missed.length > 0) ?? [];
  return pin && `${pin.piece} cannot reach its pin at frame ${frames![0]!}. Lower the body, or shorten the pin.`;
}

export function sheetStatusOf(state: State, clip: Clip): SheetStatus {
  const type = typeInFocus(state)!;
  const { rig, isStale } = buildOf(type);
  const { model } = rig;
  const { name } = type.script;
  const written = writtenStateOf(type);
  if (written === 'edited') return { text: `The written code in ${name} has been edited.`, tone: 'error' };
  if (written === 'outdated') return { text: `${name} does not match these keys.`, tone: 'error' };
  if (isStale) return { text: `${name} has errors, so the keys cannot run. Mend it under Code.`, tone: 'error' };
  const lost = [...clip.tracks, ...clip.pins].find(({ piece }) => pieceNamed(model, piece) < 0);
  const warning = whatIsOutOfReach(model, clip) ?? whatStrays(state, model, clip);
  if (warning) return { text: warning, tone: 'warning' };
  if (lost) return { text: `The model has no piece ${lost.piece}, so its keys are not used.`, tone: 'warning' };
  if (clip.tracks.length + clip.pins.length === 0) {
    const text = legsOf(model).length > 0 ? 'Drag a foot, or click a piece and pose it.' : 'Click a piece and pose it.';
    return { text: `${text} That sets a key.`, tone: 'invites' };
  }
  return { text: `Runs as ${clip.name}() in ${name}`, tone: '' };
}

/** Turns to the code: to the script's first error if it has any, and otherwise to the clip's function. */
export function showCodeOfClip(store: Store): void {
  const state = store.getState();
  const type = typeInFocus(state)!;
  const place = buildOf(type).isStale ? problemsOf(state)[0]?.places[0] : lineOfClip(type, clipInFocus(state)!);
  updateSheet(store, { isOpen: false });
  updateBench(store, { lineToReveal: place ?? null });
}
