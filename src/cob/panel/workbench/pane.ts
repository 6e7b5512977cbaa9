import type { State } from '../../../store';
import { element, setText } from '../../../ui/dom';
import type { SourceLine, Take } from '../../core';

/** A part of the workbench. It is shown at most once a frame. */
export interface Pane {
  readonly root: HTMLElement;
  show(state: State, take: Take): void;
}

export interface Row {
  readonly cells: readonly string[];
  readonly className?: string;
  readonly help?: string;
  readonly run?: (() => void) | undefined;
}

const MAX_ROWS = 300;

export function placeInWords(place: SourceLine | undefined, scriptName: string): string {
  return place ? `${place.file === scriptName ? 'line ' : `${place.file}:`}${place.line}` : '';
}

/** Rows of text that are rewritten in place, so that one can be clicked or focused while the script runs. */
export function createRows(className: string): { root: HTMLElement; show(rows: readonly Row[]): void } {
  const root = element('div', `rows ${className}`);
  let shown: readonly Row[] = [];

  function addRow(index: number): HTMLElement {
    const row = root.appendChild(element('div'));
    row.addEventListener('click', () => shown[index]?.run?.());
    row.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter') return;
      // The row may hand the focus to the editor, which would take this key for a new line.
      event.preventDefault();
      row.click();
    });
    return row;
  }

  return {
    root,
    show(rows) {
      shown = rows.slice(0, MAX_ROWS);
      while (root.children.length > shown.length) root.lastChild?.remove();
      for (const [index, { cells, className = '', help = '', run }] of shown.entries()) {
        const row = (root.children[index] as HTMLElement | undefined) ?? addRow(index);
        const wanted = { className, title: help, role: run ? 'button' : null, tabIndex: run ? 0 : -1 };
        if (Object.entries(wanted).some(([name, value]) => row[name as keyof typeof wanted] !== value))
          Object.assign(row, wanted);
        while (row.children.length > cells.length) row.lastChild?.remove();
        cells.forEach((text, column) =>
          setText((row.children[column] as HTMLElement | undefined) ?? row.appendChild(element('span')), text),
        );
      }
    },
  };
}
