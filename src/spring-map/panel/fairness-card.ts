// "Is it fair?" The figures are worked out in a worker, and the old ones stay, dimmed, until the new have come.
import { haveSameItems } from '../../common/memo';
import { reportFailure, type State } from '../../store';
import { createCard } from '../../ui/card';
import { element, setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { canJudgeMoves } from '../core';
import { FAIRNESS_CARD, fairnessArgsIn, JUDGE_FAIRNESS, listedClassIn } from '../model';
import { fairnessTableOf } from './fairness-table';
import { TOO_LARGE } from './moves-panel';

/** During a stroke or a drag, the figures wait until it has rested for this long. */
const REST_MS = 200;

function inputsOf({ level: { terrain, springMap }, ui }: State): readonly unknown[] {
  return [
    terrain.heightMeters,
    terrain.cellMeters,
    terrain.seaMeters,
    springMap.starts,
    springMap.metalSpots,
    ui.moveClass,
  ];
}

function obstacleIn({ level }: State): string | undefined {
  if (!canJudgeMoves(level.terrain)) return TOO_LARGE;
  return level.springMap.starts.length === 0
    ? 'There are no starts yet. Add them in Place, with Team start.'
    : undefined;
}

export function addFairnessCard({ store, workers, panels }: PageContext): void {
  panels.makeRoomWhile((state) => FAIRNESS_CARD.isOpen(state));
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isWorking = false;

  function present(content: HTMLElement, note = '', isFaulty = false): void {
    card.body.replaceChildren(content);
    card.body.ariaBusy = 'false';
    setText(card.note, note);
    card.note.classList.toggle('danger', isFaulty);
  }

  async function work(): Promise<void> {
    const asked = store.getState();
    if (isWorking || !FAIRNESS_CARD.isOpen(asked) || obstacleIn(asked)) return;
    isWorking = true;
    const figures = await workers.run(JUDGE_FAIRNESS, fairnessArgsIn(asked)).finally(() => (isWorking = false));
    if (!haveSameItems(inputsOf(asked), inputsOf(store.getState()))) {
      show(store.getState());
      return;
    }
    const { table, text, isFaulty } = fairnessTableOf(asked.level, figures);
    present(table, `${listedClassIn(asked)?.name ?? 'Your own numbers'} · ${text}`, isFaulty);
  }

  function show(state: State): void {
    clearTimeout(timer);
    const obstacle = obstacleIn(state);
    if (obstacle) {
      present(element('p', '', obstacle));
      return;
    }
    if (!card.body.querySelector('table')) present(element('p', '', 'Walking the map…'));
    card.body.ariaBusy = 'true';
    timer = setTimeout(() => reportFailure(store, work()), REST_MS);
  }

  const card = createCard(store, {
    className: 'fairness',
    label: 'Is it fair?',
    isOpen: (state) => FAIRNESS_CARD.isOpen(state),
    dependsOn: inputsOf,
    show,
    close: () => FAIRNESS_CARD.close(store),
  });
  setText(card.title, 'Is it fair?');
}
