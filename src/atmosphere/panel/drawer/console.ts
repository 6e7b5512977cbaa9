import type { Store } from '../../../store';
import { button, element } from '../../../ui/dom';
import { CONSOLE, type ConsoleMessage } from '../../core';
import { addToLog, revealInEditor, runConsoleLine, updateAtmosphereUi } from '../../model';
import { GAME_NAMES, namesIn, type Completion } from './names';
import type { Pane } from './pane';

const MAX_SUGGESTIONS = 8;
const WELCOME: ConsoleMessage = {
  tone: 'note',
  text: 'Try gl_fog_start_changeto .9 120. Tab completes, ↑ recalls, and help lists it all.',
};
const OVERVIEW = [
  'A name alone shows its value. Also: sleep N, fork NAME, schedule NAME at N, help NAME and clear.',
  "What a line sets goes into the level. What ramps and functions set lasts until Stop, or Keep makes it the level's.",
];

function helpOn(topic: string | undefined, names: readonly Completion[]): ConsoleMessage[] {
  const found = topic ? names.filter(({ name }) => name.includes(topic)).slice(0, 20) : GAME_NAMES;
  const notes = topic ? (found.length > 0 ? [] : [`Nothing here is called ${topic}.`]) : OVERVIEW;
  return [
    ...found.map(({ signature, help }): ConsoleMessage => ({
      tone: 'print',
      text: topic ? `${signature}\n  ${help}` : signature,
    })),
    ...notes.map((text): ConsoleMessage => ({ tone: 'note', text })),
  ];
}

function commonPrefix(words: readonly string[]): string {
  let shared = words[0] ?? '';
  while (!words.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  return shared;
}

export function createConsole(store: Store): Pane & { readonly focus: () => void } {
  const log = Object.assign(element('div', 'log'), {
    role: 'log',
    tabIndex: 0,
    ariaLabel: 'What the scripts have said',
  });
  const input = Object.assign(element('textarea'), {
    rows: 1,
    wrap: 'off',
    spellcheck: false,
    autocapitalize: 'off',
    ariaLabel: 'BSL console',
    title: 'Enter runs the line, and Shift+Enter adds one',
    placeholder: 'Type BSL, or help',
  });
  const suggestions = element('div', 'suggestions');
  const history: string[] = [];
  let historyIndex = 0;
  let draft = '';
  let shown: readonly ConsoleMessage[] | undefined;

  const names = (): Completion[] => namesIn(store.getState().sim.atmosphere.program);
  const wordBeforeCaret = (): string =>
    /(?<![\w.])[a-z_]\w*$/i.exec(input.value.slice(0, input.selectionStart))?.[0] ?? '';
  const matches = (): Completion[] =>
    wordBeforeCaret() ? names().filter(({ name }) => name.startsWith(wordBeforeCaret())) : [];

  function insert(text: string): void {
    input.setRangeText(text, input.selectionStart - wordBeforeCaret().length, input.selectionStart, 'end');
    input.focus();
    suggest();
  }

  /** Names that fit the word being typed, or else help on the line's first. */
  function suggest(): void {
    const found = matches();
    const first = /\w+/.exec(input.value)?.[0];
    const only =
      found.length === 1 ? found[0] : found.length === 0 ? names().find(({ name }) => name === first) : undefined;
    const choices = found
      .slice(0, MAX_SUGGESTIONS)
      .map(({ name, help, suffix }) =>
        Object.assign(button({ label: name, help, run: () => insert(name + suffix) }), { tabIndex: -1 }),
      );
    suggestions.replaceChildren(
      ...(only ? [element('code', '', only.signature), element('span', '', only.help)] : choices),
    );
  }

  function enter(text: string): void {
    if (text !== history.at(-1)) history.push(text);
    historyIndex = history.length;
    input.value = '';
    const [, word = '', topic] = /^(help|clear)(?:\s+(\S+))?$/.exec(text) ?? [];
    if (!word || store.getState().sim.atmosphere.program.functions.has(word)) runConsoleLine(store, text);
    else if (word === 'clear') updateAtmosphereUi(store, { log: [] });
    else addToLog(store, { tone: 'typed', text }, ...helpOn(topic, names()));
  }

  function recall(by: number): void {
    if (historyIndex === history.length) draft = input.value;
    historyIndex = Math.min(Math.max(historyIndex + by, 0), history.length);
    input.value = history[historyIndex] ?? draft;
  }

  input.addEventListener('input', suggest);
  input.addEventListener('keydown', (event) => {
    const { key, shiftKey, isComposing } = event;
    const found = matches();
    if (shiftKey || isComposing) return;
    if (key === 'Enter') {
      // The key that opens the console is easily typed again.
      const text = input.value.trim().replace(/^\/(?=\w)/, '');
      if (text) enter(text);
    } else if (key === 'Escape') input.blur();
    else if (key === 'ArrowUp' || key === 'ArrowDown') recall(key === 'ArrowUp' ? -1 : 1);
    else if (key === 'Tab' && found.length > 0)
      insert(found.length > 1 ? commonPrefix(found.map(({ name }) => name)) : found[0]!.name + found[0]!.suffix);
    else return;
    event.preventDefault();
    suggest();
  });

  function lineOf({ tone, text, at }: ConsoleMessage): HTMLElement {
    if (!at) return element('p', tone, text);
    if (at.file === CONSOLE) return element('p', tone, `${CONSOLE}:${at.line}:${at.column}: ${text}`);
    return element(
      'p',
      tone,
      button({
        label: `${at.file}:${at.line}:${at.column}`,
        help: 'Show it in the script',
        run: () => revealInEditor(store, at),
      }),
      `: ${text}`,
    );
  }

  return {
    root: element('div', 'pane console', log, suggestions, element('div', 'prompt', input)),
    focus: () => input.focus(),
    show({ ui: { atmosphere } }) {
      if (shown === atmosphere.log) return;
      shown = atmosphere.log;
      log.replaceChildren(...[WELCOME, ...shown].map(lineOf));
      log.scrollTop = log.scrollHeight;
    },
  };
}
