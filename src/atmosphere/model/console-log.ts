// The console's log, and passing the scripts' messages on to it.
import { notify, updateSim, type Store } from '../../store';
import { problemInWords, type ConsoleMessage } from '../core';
import { updateAtmosphereUi } from './state';

const MAX_LOG_LINES = 300;

export function addToLog(store: Store, ...messages: ConsoleMessage[]): void {
  updateAtmosphereUi(store, { log: [...store.getState().ui.atmosphere.log, ...messages].slice(-MAX_LOG_LINES) });
}

/** Moves the scripts' messages into the log. While the console is closed, the worst of them also becomes a notice. */
export function flushMessages(store: Store): void {
  const { sim, ui } = store.getState();
  if (sim.atmosphere.machine.messages.length === 0) return;
  const messages = [...sim.atmosphere.machine.messages];
  updateSim(store, 'atmosphere', ({ machine }) => {
    machine.messages.length = 0;
  });
  addToLog(store, ...messages);
  const worst = messages.find(({ tone }) => tone === 'error') ?? messages.find(({ tone }) => tone === 'warning');
  if (worst?.at && ui.atmosphere.tab !== 'console')
    notify(store, worst.tone === 'error' ? 'error' : 'warning', problemInWords({ at: worst.at, message: worst.text }));
}
