// The list from which a node is added.
import { element } from '../../../ui/dom';
import { describeNode, NODE_TYPES, type NodeType } from '../../core';

const TYPES = Object.keys(NODE_TYPES) as NodeType[];
/** Words that people look for and that no label has. */
const SYNONYMS: Partial<Record<NodeType, string>> = {
  monofractal: 'perlin value gradient voronoi sparse convolution',
  ridged: 'noise mountain multifractal',
  hybrid: 'noise multifractal',
  distort: 'warp',
  blend: 'mix lerp',
  blendColours: 'mix colors',
  gradient: 'color ramp',
  flood: 'sea ocean',
  add: 'plus sum',
  subtract: 'minus',
  multiply: 'times scale',
};

/** Those whose label starts with the text come first, then those whose label holds it, then any that mention it. */
function matching(types: readonly NodeType[], text: string): NodeType[] {
  const wanted = text.trim().toLowerCase();
  const rankOf = (type: NodeType): number => {
    const { label, help } = describeNode(type);
    const at = label.toLowerCase().indexOf(wanted);
    return at >= 0 ? Math.min(at, 1) : `${type} ${help} ${SYNONYMS[type] ?? ''}`.toLowerCase().includes(wanted) ? 2 : 3;
  };
  return types.filter((type) => rankOf(type) < 3).sort((a, b) => rankOf(a) - rankOf(b));
}

export interface SearchRequest {
  readonly near: { readonly clientX: number; readonly clientY: number };
  readonly offers?: (type: NodeType) => boolean;
  readonly choose: (type: NodeType) => void;
}

export function createSearch(holder: HTMLElement): (request: SearchRequest) => void {
  const list = Object.assign(element('div'), { id: 'node-types', role: 'listbox', ariaLabel: 'Types of node' });
  const input = Object.assign(element('input'), {
    type: 'text',
    placeholder: 'Search nodes',
    ariaLabel: 'Search nodes',
    title: 'Type part of a name, and press Enter',
    role: 'combobox',
    ariaExpanded: 'true',
  });
  input.setAttribute('aria-controls', list.id);
  const root = holder.appendChild(Object.assign(element('div', 'menu node-search', input, list), { popover: 'auto' }));
  let offered = TYPES;
  let shown = TYPES;
  let active = 0;
  let request: SearchRequest;

  function pick(type: NodeType | undefined): void {
    if (!type) return;
    root.hidePopover();
    request.choose(type);
  }
  function activate(index: number): void {
    active = (index + shown.length) % shown.length;
    shown.forEach((_, row) => {
      list.children[row]!.ariaSelected = String(row === active);
    });
    input.setAttribute('aria-activedescendant', list.children[active]?.id ?? '');
    list.children[active]?.scrollIntoView({ block: 'nearest' });
  }
  function filter(): void {
    shown = matching(offered, input.value);
    const rows = shown.map((type) => {
      const { label, help, gives } = describeNode(type);
      const row = element('div', gives, element('strong', '', label), element('span', '', help));
      row.addEventListener('click', () => pick(type));
      return Object.assign(row, { id: `node-type-${type}`, role: 'option' });
    });
    list.replaceChildren(...(rows.length > 0 ? rows : [element('p', 'muted', 'No such node fits here.')]));
    activate(0);
  }
  input.addEventListener('input', filter);
  input.addEventListener('keydown', (event) => {
    if (event.key === 'Enter') pick(shown[active]);
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp')
      activate(active + (event.key === 'ArrowUp' ? -1 : 1));
    else return;
    event.preventDefault();
  });

  return (asked) => {
    request = asked;
    offered = asked.offers ? TYPES.filter(asked.offers) : TYPES;
    input.value = '';
    root.showPopover();
    filter();
    const left = Math.min(asked.near.clientX, innerWidth - root.offsetWidth - 8);
    const top = Math.min(asked.near.clientY, innerHeight - root.offsetHeight - 12);
    root.style.inset = `${top}px auto auto ${left}px`;
    input.focus();
  };
}
