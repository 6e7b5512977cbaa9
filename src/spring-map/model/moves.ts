// The switches and the move class of "Where units can go" and "Is it fair?".
import { memoByIdentity } from '../../common/memo';
import { field, logScale, toggle, within, type Param } from '../../common/params';
import { isLayingOut, switchCommand, uiParam, updateUi, type Command, type State, type Store } from '../../store';
import { overlayCommand } from '../../terrain/model';
import {
  canJudgeMoves,
  DEGREES_PER_MAX_SLOPE,
  DEPTH_ELMOS_RANGE,
  isSameRule,
  MAX_SLOPE_RANGE,
  moveMapOf,
  reachOf,
  STOCK_MOVE_CLASSES,
  type MoveClass,
  type MoveKind,
  type Reach,
} from '../core';
import { INITIAL_SPRING_MAP_UI, isForSpring, SPRING_MAP_LABEL, SPRING_PURPOSES, type SpringMapUi } from './state';

function springParam(param: Param<SpringMapUi>): Param<State> {
  return { ...uiParam(INITIAL_SPRING_MAP_UI, param), purposes: SPRING_PURPOSES };
}

export const SHOWS_MOVES = springParam(
  toggle(
    'overlay.moves',
    'Where units can go',
    "The ground that a move class cannot cross, by the engine's own rule, and the ground that is cut off from the starts.",
    'showsMoves',
  ),
);

const SHOWS_FAIRNESS = springParam(
  toggle(
    'moves.fairness',
    'Is it fair?',
    'For each start: the walk to the other starts and to metal, and the flat ground to build on.',
    'showsFairness',
  ),
);

/** Those that the panel and Ctrl+K offer. */
export function moveClassesIn({ ui }: State): readonly MoveClass[] {
  return [...STOCK_MOVE_CLASSES, ...(ui.gameMoveClasses?.classes ?? [])];
}

/** The class that was chosen, or another with the numbers that are in effect. Undefined if none has them. */
export function listedClassIn(state: State): MoveClass | undefined {
  const { moveClass } = state.ui;
  const alike = moveClassesIn(state).filter((listed) => isSameRule(listed, moveClass));
  return alike.find(({ name }) => name === moveClass.name) ?? alike[0];
}

/** A reset goes back to the number of the class that was chosen. */
function ruleParam(key: keyof MoveClass, param: Param<MoveClass>): Param<State> {
  function initialIn(state: State): MoveClass[typeof key] {
    const { moveClass } = state.ui;
    return (listedClassIn(state) ?? moveClassesIn(state).find(({ name }) => name === moveClass.name) ?? moveClass)[key];
  }
  return { ...springParam(within<SpringMapUi, 'moveClass'>('moveClass', param)), initialIn } as Param<State>;
}

const RULE_PARAMS = [
  ruleParam('kind', {
    kind: 'choice',
    id: 'moves.kind',
    label: 'Moves as',
    help: "Which of the engine's rules the move class follows.",
    choices: { ground: 'Tank or bot', hover: 'Hovercraft', ship: 'Ship' },
    read: ({ kind }) => kind,
    write: (moveClass, kind) => ({ ...moveClass, kind: kind as MoveKind }),
  }),
  ruleParam('maxSlope', {
    kind: 'number',
    id: 'moves.maxSlope',
    label: 'Max slope',
    help: "The move class's maxSlope. The engine multiplies it by 1.5 to get degrees.",
    unit: '',
    ...MAX_SLOPE_RANGE,
    decimals: 1,
    metric: { unit: '°', perUnit: DEGREES_PER_MAX_SLOPE },
    ...field<MoveClass, 'maxSlope'>('maxSlope'),
  }),
  ruleParam('depthElmos', {
    kind: 'number',
    id: 'moves.waterDepth',
    label: 'Water depth',
    help: "The move class's maxWaterDepth, or a ship's minWaterDepth, in elmos.",
    unit: 'e',
    ...DEPTH_ELMOS_RANGE,
    decimals: 0,
    slider: () => logScale(1, 5000),
    ...field<MoveClass, 'depthElmos'>('depthElmos'),
  }),
];

export const MOVE_PARAMS = [SHOWS_MOVES, SHOWS_FAIRNESS, ...RULE_PARAMS];
export const MOVE_PREFERENCE_IDS = [SHOWS_MOVES, ...RULE_PARAMS].map(({ id }) => id);

export const MOVE_COMMANDS: readonly Command[] = [
  {
    ...overlayCommand(SHOWS_MOVES, 'KeyM', 'Spring'),
    place: SPRING_MAP_LABEL,
    keywords: 'passable pathing pathmap tank bot hover ship climb reach',
  },
  switchCommand(SHOWS_FAIRNESS, {
    keys: ['KeyI'],
    group: 'Overlays',
    row: 'Spring',
    keywords: 'fairness balance rush distance starts',
    keysWhen: isLayingOut,
  }),
];

export function moveClassCommandsIn(state: State): Command[] {
  if (!isForSpring(state.level)) return [];
  return moveClassesIn(state).map((moveClass, index) => ({
    id: `moves.show.${index}`,
    label: `Where units can go: ${moveClass.name}`,
    help: 'Show the overlay for this move class',
    place: SPRING_MAP_LABEL,
    run: ({ store }) => updateUi(store, { moveClass, showsMoves: true }),
  }));
}

export function showsMovesIn({ level, ui }: State): boolean {
  return ui.showsMoves && isForSpring(level) && canJudgeMoves(level.terrain);
}

/** Gives what the overlay shows in a state. Each answer starts from the last, so that an edit costs what it touches. */
export const reachFollowerOf = memoByIdentity<Store, (state: State) => Reach | undefined>(() => {
  let last: { readonly reach: Reach; readonly starts: unknown } | undefined;
  return (state) => {
    // A screenshot's state has the overlay off, so that alone is no reason to forget.
    if (!showsMovesIn(state)) return undefined;
    const { terrain, springMap } = state.level;
    const { moveClass } = state.ui;
    const earlier = last?.reach;
    if (earlier?.map.terrain === terrain && earlier.map.rule === moveClass && last?.starts === springMap.starts)
      return earlier;
    const reach = reachOf(moveMapOf(terrain, moveClass, earlier?.map), springMap.starts, earlier);
    last = { reach, starts: springMap.starts };
    return reach;
  };
});
