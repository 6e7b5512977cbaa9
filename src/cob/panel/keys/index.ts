// The workbench as a dope sheet, in place of the code.
import { Plus } from 'lucide';
import { enterFirstMode, type State } from '../../../store';
import { createCard } from '../../../ui/card';
import { commandButton } from '../../../ui/command-button';
import { chooser, element, menuButton, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { writtenStateOf } from '../../core';
import {
  clipInFocus,
  clipsInFocus,
  DELETE_CLIP,
  isScriptMode,
  KEEP_CODE,
  NEW_CLIP_COMMANDS,
  NOTHING_SELECTED,
  SHOW_CLIP_CODE,
  SHOW_CODE,
  takeOf,
  typeInFocus,
  updateSheet,
  WORKBENCH_HEIGHT,
  WRITE_AGAIN,
} from '../../model';
import { followSheet, sheetStatusOf } from '../../model/keys/actions';
import { createExportMenu, showStatus } from '../workbench/header';
import { KEYS_FROM_GLTF } from './from-gltf';
import './keys.css';
import { createSettings } from './settings';
import { createSheet } from './sheet';
import { createToolbar } from './toolbar';

export function addKeysCard(context: PageContext): void {
  const { store } = context;
  followSheet(store);
  const sheet = createSheet(context);
  const settings = createSettings(context);
  const toolbar = createToolbar(context);
  const clips = chooser('Animation', (index) => updateSheet(store, { ...NOTHING_SELECTED, clipIndex: Number(index) }));
  const starters = (): HTMLElement[] =>
    [...NEW_CLIP_COMMANDS, KEYS_FROM_GLTF].map((command) => commandButton(context, command));
  const clipMenu = menuButton(
    { label: 'Animations', help: 'Add an animation, or delete this one', icon: Plus, isIconOnly: true },
    ...starters(),
    commandButton(context, DELETE_CLIP),
  );
  const status = Object.assign(commandButton(context, SHOW_CLIP_CODE), { ariaLive: 'polite' });
  const writeAgain = commandButton(context, WRITE_AGAIN);
  const keepCode = commandButton(context, KEEP_CODE);
  const exportMenu = createExportMenu(context);
  const invitation = element(
    'div',
    'invitation',
    element('p', '', 'Pose the unit at a few frames. Sandtable writes the script that moves it between them.'),
    element('div', '', ...starters()),
  );

  function show(state: State): void {
    const type = typeInFocus(state)!;
    const clip = clipInFocus(state);
    setText(card.title, type.name);
    exportMenu.show(type);
    invitation.hidden = clip !== undefined;
    for (const part of [clips.root, clipMenu, sheet.root, settings.root, toolbar.root]) part.hidden = !clip;
    writeAgain.hidden = writtenStateOf(type) === 'current';
    keepCode.hidden = writeAgain.hidden;
    const { text, tone } = clip ? sheetStatusOf(state, clip) : { text: '', tone: '' };
    showStatus(status, text, tone);
    if (!clip) return;
    const all = clipsInFocus(state);
    clips.show(
      all.map(({ name }, index) => [String(index), name]),
      String(all.indexOf(clip)),
    );
    for (const pane of [sheet, settings, toolbar]) pane.show(state, clip);
  }

  const card = createCard(store, {
    className: 'workbench keys',
    label: 'Keys',
    heightId: WORKBENCH_HEIGHT.id,
    isOpen: (state) => isScriptMode(state.ui) && state.ui.sheet.isOpen && takeOf(state) !== null,
    dependsOn: ({ simRevision, ui }) => [simRevision, ui.bench.piece, ui.sheet, ui.isPaused],
    show,
    close: () => enterFirstMode(store),
  });
  card.root.style.height = `var(--card-height, ${100 * WORKBENCH_HEIGHT.usualShare}vh)`;
  card.note.replaceWith(
    clips.root,
    clipMenu,
    status,
    writeAgain,
    keepCode,
    commandButton(context, SHOW_CODE),
    exportMenu.root,
  );
  card.body.append(sheet.root, settings.root, invitation);
  card.root.append(toolbar.root);
}
