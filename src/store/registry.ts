// Gathers the mechanics' descriptions, and the store's own, into the lists that everything else is drawn from.
import type { Param } from '../common/params';
import { HASH_FILES } from './checkpoints';
import type { Command, Control } from './commands';
import type { Example } from './examples';
import { LEVEL_EXPORTER, WRITE_LEVEL, type Exporter } from './files/exporter';
import { GROUND_IMPORTER, READ_GROUND } from './files/ground-importer';
import type { Importer } from './files/importer';
import { SCENE_EXPORTER } from './files/scene';
import { RUN_SEVEN_ZIP } from './files/seven-zip-job';
import { WEB_PAGE_EXPORTER, WRITE_WEB_PAGE } from './files/web-page';
import type { AnyJob } from './jobs';
import type { DrawerCard, Figure, Mechanic } from './mechanic';
import type { Mode, Tool } from './modes';
import { modeCommand, SHELL_COMMANDS, SHELL_CONTROLS, toolCommand } from './shell-commands';
import { shellParams } from './shell-params';
import { INITIAL_SHELL_UI, type State, type UiState } from './state';
import type { ThingKind } from './things';

export interface Registry {
  readonly mechanics: readonly Mechanic[];
  /** Those that have a simulation, in the order in which they tick. */
  readonly simulated: readonly Mechanic[];
  readonly initialUi: UiState;
  readonly params: ReadonlyMap<string, Param<State>>;
  /** The app starts in the first. */
  readonly modes: ReadonlyMap<string, Mode>;
  readonly tools: readonly Tool[];
  readonly commands: readonly Command[];
  readonly controls: readonly Control[];
  readonly things: readonly ThingKind[];
  /** In the order in which their files are opened. */
  readonly importers: readonly Importer[];
  readonly exporters: readonly Exporter[];
  readonly examples: readonly Example[];
  readonly jobs: ReadonlyMap<string, AnyJob>;
  readonly figures: readonly Figure[];
  readonly cards: readonly DrawerCard[];
}

/** Throws if two have the same id, since one of them would be lost without a word. */
export function byUniqueId<Described extends { readonly id: string }>(
  noun: string,
  list: readonly Described[],
): ReadonlyMap<string, Described> {
  const byId = new Map(list.map((described) => [described.id, described]));
  const shadowed = list.find((described) => byId.get(described.id) !== described);
  if (shadowed) throw new Error(`Two ${noun} have the id "${shadowed.id}".`);
  return byId;
}

/** The list's own order, but for a mechanic that has to wait for a later one. */
function inTickOrder(mechanics: readonly Mechanic[]): Mechanic[] {
  const waiting = mechanics.filter(({ sim }) => sim);
  const ordered: Mechanic[] = [];
  while (waiting.length > 0) {
    const index = waiting.findIndex(({ sim }) => !waiting.some(({ key }) => sim?.after?.includes(key)));
    if (index < 0) throw new Error(`${waiting.map(({ key }) => key).join(' and ')} each wait for another to tick.`);
    ordered.push(...waiting.splice(index, 1));
  }
  return ordered;
}

/** Tools on the digits come in the keyboard's order, and the others after them as they were listed. */
function rankOnRail({ key }: Tool): number {
  return key !== undefined && /\d/.test(key) ? '1234567890'.indexOf(key) : 10;
}

function toolsOf(mechanics: readonly Mechanic[], modes: readonly Mode[], things: readonly ThingKind[]): Tool[] {
  const described = mechanics.flatMap(({ tools = [] }) => tools);
  const forThings = modes
    .filter(({ placesThings }) => placesThings)
    .flatMap((mode) =>
      things.map(({ id, noun, tool, purposes }) => ({ label: noun, ...tool, mode: mode.id, id, purposes })),
    );
  return [...described, ...forThings].toSorted((a, b) => rankOnRail(a) - rankOnRail(b));
}

export function createRegistry(mechanics: readonly Mechanic[]): Registry {
  const modeList = mechanics.flatMap(({ modes = [] }) => modes).toSorted((a, b) => a.order - b.order);
  const modes = byUniqueId('modes', modeList);
  const things = mechanics.flatMap(({ things = [] }) => things).toSorted((a, b) => a.order - b.order);
  const tools = toolsOf(mechanics, modeList, things);
  const firstMode = modeList[0]?.id;
  const shellUi = { ...INITIAL_SHELL_UI, mode: firstMode, editMode: firstMode };
  const initialUi = Object.assign({}, shellUi, ...mechanics.map(({ ui }) => ui)) as UiState;
  const params = mechanics.flatMap(({ params = [] }) => (typeof params === 'function' ? params(tools) : params));
  const commands = [
    ...modeList.map(modeCommand),
    ...tools.map((tool) => toolCommand(tool, modes.get(tool.mode)!, tools)),
    ...mechanics.flatMap(({ commands = [], label }) => commands.map((command) => ({ place: label, ...command }))),
    ...SHELL_COMMANDS,
  ];
  const importers = [GROUND_IMPORTER, ...mechanics.flatMap(({ importers = [] }) => importers)];
  const exporters = [
    LEVEL_EXPORTER,
    SCENE_EXPORTER,
    WEB_PAGE_EXPORTER,
    ...mechanics.flatMap(({ exporters = [] }) => exporters),
  ];
  return {
    mechanics,
    simulated: inTickOrder(mechanics),
    initialUi,
    params: byUniqueId('parameters', [...params, ...shellParams(modeList)]),
    modes,
    tools,
    commands: [...byUniqueId('commands', commands).values()],
    controls: [...mechanics.flatMap(({ controls = [] }) => controls), ...SHELL_CONTROLS],
    things: [...byUniqueId('things', things).values()],
    importers: importers.toSorted((a, b) => a.order - b.order),
    exporters: [...byUniqueId('exporters', exporters).values()],
    examples: mechanics.flatMap(({ examples = [] }) => examples),
    jobs: byUniqueId('jobs', [
      READ_GROUND,
      WRITE_LEVEL,
      WRITE_WEB_PAGE,
      HASH_FILES,
      RUN_SEVEN_ZIP,
      ...mechanics.flatMap(({ jobs = [] }) => jobs),
    ]),
    figures: mechanics.flatMap(({ figures = [] }) => figures).toSorted((a, b) => a.order - b.order),
    cards: mechanics.flatMap(({ cards = [] }) => cards),
  };
}
