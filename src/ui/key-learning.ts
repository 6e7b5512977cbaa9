// Keeps the user's key caps in the store.
import { completeLayout, QWERTY, withKnownKey, type KeyLayout } from '../common/key-layouts';
import { updateUi, type Store } from '../store';
import { isOtherScript } from './key-resolution';

/** The Keyboard Map API, which only Chromium has, and only on a secure page. */
interface NavigatorWithKeyboard extends Navigator {
  readonly keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}

const isCap = (code: string, key: string): boolean => code in QWERTY && key.length === 1 && !isOtherScript(key);

/** Asks the browser for the layout. Returns what learns from each key press, for where the browser does not tell. */
export function learnKeyCaps(store: Store): (event: KeyboardEvent) => void {
  const isMac = /^(Mac|iP)/.test(navigator.platform);
  let known: KeyLayout = {};
  let lastAnswer = '';

  function setKnown(keys: KeyLayout): void {
    known = keys;
    const layout = completeLayout(known);
    const { keyCaps } = store.getState().ui;
    const isSame = Object.keys(QWERTY).every((code) => layout[code] === keyCaps.layout[code]);
    if (!isSame || isMac !== keyCaps.isMac) updateUi(store, { keyCaps: { layout, isMac } });
  }

  function takeAnswer(map: ReadonlyMap<string, string>): void {
    const keys = Object.fromEntries([...map].filter(([code, key]) => isCap(code, key)));
    const answer = JSON.stringify(Object.entries(keys).sort());
    // An answer that presses have since contradicted is no better the second time.
    if (answer !== lastAnswer) setKnown(keys);
    lastAnswer = answer;
  }

  function askBrowser(): void {
    (navigator as NavigatorWithKeyboard).keyboard?.getLayoutMap().then(
      takeAnswer,
      // It refuses inside another site's frame.
      () => undefined,
    );
  }
  setKnown({});
  askBrowser();
  // No event tells of a switch of layouts.
  window.addEventListener('focus', askBrowser);

  return (event) => {
    const { code, key } = event;
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.getModifierState('AltGraph');
    const isShifted = event.shiftKey || event.getModifierState('CapsLock');
    if (isPlain && isCap(code, key) && (!isShifted || /[a-z]/i.test(key)))
      setKnown(withKnownKey(known, code, key.toLowerCase()));
  };
}
