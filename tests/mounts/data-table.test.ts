import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/errors';
import { decodeText } from '../../src/common/text';
import { itemTableRow } from '../../src/mounts/core';
import {
  columnIndexOf,
  flagCell,
  numberCell,
  plainLabelOf,
  readDataTable,
  rowIndexOf,
  rowNamesOf,
  tableFormatOf,
  textCell,
  withCell,
  withNumberCell,
  withRowCopied,
  writeDataTable,
} from '../../src/mounts/core/data-table';
import { textFile } from '../support/files';

const GUID = '_3_0123456789ABCDEF0123456789ABCDEF';
const read = (text) => readDataTable(textFile('t.csv', text), 'RunSpeed');
const written = (table) => Buffer.from(writeDataTable(table)).toString();
const withSpeed = (text, value) => written(withNumberCell(read(text), 'A', 'RunSpeed', value));
const ENCODERS = {
  utf8: (text) => Buffer.from(text),
  markedUtf8: (text) => Buffer.from(`\ufeff${text}`),
  utf16le: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};
const fileOf = (text, encoding) => ({ name: 't.csv', bytes: new Uint8Array(ENCODERS[encoding](text)) });

describe('reading a table', () => {
  it.each([
    ...['---', 'Name', 'RowName', 'ID', ''].map((key) => `${key},RunSpeed\nA,800`),
    `---,run speed${GUID}\r\nA,"800.000000"\r\n`,
    '[Saddles]\n\n---\tRunSpeed\n\t\nA\t800\n',
    '"Saddles\n---,"Two\nlines",RunSpeed\nA,"x\ny",800',
    `[{"Name":"Old saddle","RowName":"A","RunSpeed${GUID}":800}]`,
    '[{"RunSpeed":"800","Name":"A"}]',
    '[{"Name":"B","RunSpeed":1},{"run_speed":800,"name":"A"}]',
    '[{"Type":"UserDefinedStruct"},{"Type":"DataTable","Name":"DT","Rows":{"A":{"RunSpeed":800.0}}}]',
  ])('finds the speed in %j', (text) => expect(numberCell(read(text), 'a', 'Run Speed')).toBe(800));

  it.each(['---,Name,RunSpeed\nA,Old,1', 'Name,Name,RunSpeed\nA,Old,1', '[{"Name":"A","Name":"Old","RunSpeed":1}]'])(
    'tells the row name from a field called Name in %j',
    (text) => expect(textCell(read(text), 'A', 'Name')).toBe('Old'),
  );

  it('takes the line with most known columns as the header', () => {
    const file = textFile('t.csv', 'Run speed,,\n---,WalkSpeed,RunSpeed\nA,1,2');
    expect(readDataTable(file, ['WalkSpeed', 'RunSpeed']).rows).toEqual([['A', '1', '2']]);
    expect(() => readDataTable(file, ['Mass', 'Height'])).toThrow(
      't.csv: no header row has any of the columns Mass, Height',
    );
  });

  it.each(['1,200.50', '1.200,50', '1\xa0200,50'])('reads the grouped number %s', (cell) => {
    const table = read(`---;RunSpeed\nA;${cell}`);
    expect(numberCell(table, 'A', 'RunSpeed')).toBe(1200.5);
    expect(written({ ...table, source: undefined })).toBe('---,RunSpeed\nA,"1200.50"\n');
  });

  it('finds rows and columns in any spelling', () => {
    const table = read(`---,RunSpeed${GUID}\n Pony ,1\nMule,2`);
    expect(rowNamesOf(table)).toEqual(['Pony', 'Mule']);
    expect([rowIndexOf(table, 'MULE'), rowIndexOf(table, 'Ox')]).toEqual([1, -1]);
    expect([columnIndexOf(table, 'run speed'), columnIndexOf(table, 'Mass')]).toEqual([1, -1]);
    expect(plainLabelOf(table.columns[1])).toBe('RunSpeed');
  });

  it('falls back for an empty cell or absent column, but never for a word or a repeated column', () => {
    const table = read('---,RunSpeed,Mass,Tame,Wild,Twin,Twin\nA,fast,,YES,0,1,2');
    expect([
      numberCell(table, 'A', 'Mass', 5),
      numberCell(table, 'A', 'Age', 6),
      textCell(table, 'A', 'Mass', 'x'),
    ]).toEqual([5, 6, 'x']);
    expect(['Tame', 'Wild', 'Mass'].map((column) => flagCell(table, 'A', column, true))).toEqual([true, false, true]);
    expect(() => numberCell(table, 'A', 'RunSpeed', 1)).toThrow(
      't.csv: row "A", column RunSpeed: "fast" is not a number',
    );
    expect(() => flagCell(table, 'A', 'RunSpeed', true)).toThrow('"fast" is neither True nor False');
    expect(() => numberCell(table, 'A', 'Twin', 1)).toThrow('column Twin appears twice');
    expect(() => textCell(table, 'A', 'Age')).toThrow('there is no column Age');
  });

  it.each([
    ['line 3: a quote is never closed', '---,RunSpeed\r\nA,1\r\nB,"2'],
    ['line 2: text follows a closing quote', '---,RunSpeed\nA,"1"2'],
    ['line 2: the JSON ends where a value belongs', '[{"Name":"A",\n"RunSpeed":'],
    ['line 2: the row has no Name', '[{"Name":"A"},\n{"RunSpeed":1}]'],
    ['line 1: the row has no RowName', '[{"RunSpeed":1},{"RowName":"A"}]'],
    ['there is text before the JSON', '// Saddles\n[{"Name":"A","RunSpeed":1}]'],
    ['the file is empty', '\n'],
    ['line 1: a row must be an object', '[{"Name":"A"},3]'],
    ['no header row has the column RunSpeed', '[{"Name":"A"}]'],
    ['at most 50,000 rows', `---,RunSpeed\n${'A,1\n'.repeat(50_001)}`],
    ['more cells than the limit of 2,000', `---,RunSpeed${',x'.repeat(1999)}\nA`],
    ['at most 2,000,000 cells', `---,RunSpeed${',x'.repeat(998)}\n${'A\n'.repeat(2001)}`],
    ['at most 32 levels of nesting', `[{"RunSpeed":${'['.repeat(100_000)}`],
    ['at most 32 keys like "x"', `[{"Name":"A"${',"x":1'.repeat(33)}}]`],
  ])('refuses with: %s', (message, text) => expect(() => read(text)).toThrow(message));

  it('refuses damaged UTF-16 with its line, but takes a replacement character that the file really has', () => {
    const file = fileOf('---,RunSpeed\nA,1\ud800', 'utf16le');
    const cut = { ...file, bytes: file.bytes.subarray(0, -1) };
    for (const damaged of [file, cut])
      expect(() => readDataTable(damaged, 'RunSpeed')).toThrow('t.csv: line 2: the text is damaged or cut short.');
    expect(readDataTable(fileOf('---,RunSpeed\nA,\ufffd', 'utf16le'), 'RunSpeed').rows).toEqual([['A', '\ufffd']]);
  });

  it('refuses a file that is too large before decoding it', () =>
    expect(() => readDataTable({ name: 't.csv', bytes: new Uint8Array(64 * 2 ** 20 + 1) }, 'RunSpeed')).toThrow(
      'at most 64 MB',
    ));
});

describe('exporting a table', () => {
  it.each([
    ['---,RunSpeed\nA,"750.000000"\n', 812.5, '---,RunSpeed\nA,"812.500000"\n'],
    ['---;RunSpeed\rA;750,00\x1a', 812.5, '---;RunSpeed\rA;812,50\x1a'],
    ['---;RunSpeed;X\nA;750;1.5', 812.25, '---;RunSpeed;X\nA;812.25;1.5'],
    ['---;RunSpeed\nA;750', 812.125, '---;RunSpeed\nA;812,1250'],
    ['---,RunSpeed\nA,7.5\nB,8', 9, '---,RunSpeed\nA,9\nB,8'],
    [',RunSpeed,---\n,cm/s,\n,7,A', 9, ',RunSpeed,---\n,cm/s,\n,9,A'],
    ['[{"Name":"A","RunSpeed":0.10000000149011612}]', 0.2, '[{"Name":"A","RunSpeed":0.2}]'],
    ['[{"Name":"A","RunSpeed":"7.00"}]', 9, '[{"Name":"A","RunSpeed":"9.00"}]'],
  ])('spells a number as %j does', (text, value, expected) => expect(withSpeed(text, value)).toBe(expected));

  it('keeps mixed line ends, a nested struct and the code page', () => {
    const text = '---,RunSpeed,Seat,Note\r\nA,750,"(X=1.0,Tag=(TagName=""A,B""))","caf\xe9\nau lait"\r\n';
    const table = readDataTable({ name: 't.csv', bytes: Buffer.from(text, 'latin1') }, 'RunSpeed');
    const edited = withCell(withCell(table, 0, 1, '800'), 0, 3, 'thé\nvert');
    expect(Buffer.from(writeDataTable(edited)).toString('latin1')).toBe(
      text.replace('750', '800').replace('café\nau lait', 'thé\nvert'),
    );
    expect(written(withCell(table, 0, 1, '馬'))).toBe(`\ufeff${text.replace('750', '馬')}`);
  });

  it('gives copied rows and added columns the shape of the file', () => {
    const grown = (text) => written(withNumberCell(withRowCopied(read(text), 'A', 'B'), 'B', 'Mass', 2));
    expect(grown('---,RunSpeed\r\nA,"7.000000"')).toBe(
      '---,RunSpeed,Mass\r\nA,"7.000000",""\r\nB,"7.000000","2.000000"',
    );
    expect(grown('[{"Type": "DataTable", "Rows": {\n  "A": { "RunSpeed": 7.0 }\n}}]')).toBe(
      '[{"Type": "DataTable", "Rows": {\n  "A": { "RunSpeed": 7.0 },\n  "B": { "RunSpeed": 7.0, "Mass": 2.0 }\n}}]',
    );
  });

  it('shows JSON structs in Unreal notation, and writes edits to them back as JSON', () => {
    const text = '[{"Name":"A","RunSpeed":7,"Seat":{\n\t"X":1.0,\n\t"Tags":["a"],\n\t"On":true}}]';
    const table = read(text);
    expect(tableFormatOf(table)).toBe('json');
    expect(textCell(table, 'A', 'Seat')).toBe('(X=1.0,Tags=("a"),On=True)');
    expect(written(withCell(table, 0, 2, '(X=2.5,Tags=("a",b),On=True)'))).toBe(
      text.replace('1.0', '2.5').replace('"a"', '"a", "b"'),
    );
    expect(JSON.parse(written(withCell(table, 0, 2, '(X=')))[0].Seat).toBe('(X=');
  });

  it('writes a table without its file as the Dev Kit would', () => {
    const stored = {
      name: 't.json',
      columns: ['ID', 'RunSpeed', 'Note'],
      rows: [
        ['A', '7,5', 'a "b"'],
        ['B', '8'],
      ],
    };
    expect(tableFormatOf(stored)).toBe('csv');
    expect(written(stored)).toBe('---,RunSpeed,Note\nA,"7.5","a ""b"""\nB,"8",""\n');
    expect(Buffer.from(writeDataTable({ ...stored, rows: [['é']] }))).toEqual(
      ENCODERS.utf16le('---,RunSpeed,Note\né,"",""\n'),
    );
  });

  it('writes the ItemTable row of a saddle', () => {
    const item = { rowName: '9001', kind: 'Speed', skeletalMesh: '/Game/Mods/SK_Saddle.SK_Saddle' };
    const fields = {
      ItemClass: '/Game/Systems/Inventory/BPGameItem_Saddle.BPGameItem_Saddle_C',
      VisualObject: '/Game/Systems/Inventory/BPMountInventoryItemSaddle.BPMountInventoryItemSaddle_C',
      VisualSkeletalMesh: item.skeletalMesh,
      EquipLocation: 14,
      SecondModifier: 'Saddle',
      FourthModifier: 'Speed',
    };
    const text = (format) => Buffer.from(itemTableRow(item, format)).toString();
    expect(JSON.parse(text('json'))).toEqual([{ RowName: '9001', ...fields }]);
    expect(Papa.parse(text('csv').trim(), { header: true, dynamicTyping: true }).data).toEqual([
      { '---': 9001, ...fields },
    ]);
    expect(() => itemTableRow({ ...item, skeletalMesh: '=A1' }, 'csv')).toThrow('formula');
    expect(() => itemTableRow({ ...item, rowName: ' ' }, 'json')).toThrow('a row needs a name');
  });
});

describe('editing a table', () => {
  const table = read('---,RunSpeed\nA,"750.000000"\nB,1');

  it('gives the same table when nothing changes', () => {
    expect(withCell(table, 1, 1, '1')).toBe(table);
    expect(withNumberCell(table, 'A', 'RunSpeed', 750)).toBe(table);
  });

  it.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', '\t=1'])('refuses the formula %j', (text) => {
    expect(() => withCell(table, 0, 1, text)).toThrow(/row "A", column RunSpeed: .* would be a formula/);
    expect(() => withRowCopied(table, 'A', text)).toThrow('would be a formula');
  });

  it('takes signed numbers', () => expect(withCell(table, 1, 1, '-1.5e3').rows[1]).toEqual(['B', '-1.5e3']));

  it('refuses what could not be read back', () => {
    expect(() => withRowCopied(table, 'A', 'b')).toThrow('the row name "b" is taken');
    expect(() => withRowCopied(table, 'A', ' ')).toThrow('a row needs a name');
    expect(() => withCell(table, 0, 0, 'B')).toThrow('is taken');
    expect(() => withCell(table, 0, 1, 'a\x1a')).toThrow('cannot be printed');
    expect(() => withNumberCell(table, 'A', 'RunSpeed', NaN)).toThrow('"NaN" is not a number');
  });
});

describe('a formula that a file brings', () => {
  const cellsOf = (table, delimiter) => Papa.parse(written(table).trim(), { delimiter }).data;

  it.each(['=1+1', '+A1', "-2+3+cmd|' /C calc'!A0", '@SUM(A1)', ' =HYPERLINK("a","b")'])(
    'is exported as text, wherever %j stands',
    (formula) => {
      const grid = (cell) => [[cell], ['---', 'RunSpeed', cell], [cell, '-7.5', cell], ['', '', cell]]; // prettier-ignore
      for (const [delimiter, quotes] of [
        [',', true],
        [';', false],
        ['\t', false],
        ['|', false],
      ]) {
        // prettier-ignore
        const table = read(Papa.unparse(grid(formula), { delimiter, quotes }));
        expect(cellsOf(table, delimiter)).toEqual(grid(`'${formula}`));
        expect(cellsOf({ ...table, source: undefined }, ',')).toEqual(grid(`'${formula}`).slice(1, 3));
      }
    },
  );

  it.each(['-', '+5 armour', '- calm 10%', '-1e3', '"a\n=b"', '"a,=b"'])('is not seen in %j', (cell) => {
    const text = `---,RunSpeed,Note\nA,1,${cell}\n`;
    expect(written(read(text))).toBe(text);
  });
});

describe('generated tables', { timeout: 60_000 }, () => {
  const words = fc.string({ unit: fc.constantFrom(...'ab é馬🐎,;\t"\n\\()=') }).map((text) => `w${text}`);
  const quarters = fc.integer({ min: -4000, max: 4000 }).map((count) => count / 4);
  const rowsOf = (fields) =>
    fc.array(fc.record({ RunSpeed: quarters, Note: words, ...fields }), { minLength: 1, maxLength: 4 });
  const edits = fc.array(
    fc.record({
      kind: fc.constantFrom('RunSpeed', 'Note', 'Mass', 'copy'),
      at: fc.nat(),
      number: quarters,
      word: words,
    }),
    { maxLength: 6 },
  );
  const common = {
    key: fc.constantFrom('---', 'Name', 'RowName', 'ID', ''),
    suffix: fc.constantFrom('', GUID),
    newline: fc.constantFrom('\n', '\r\n'),
    encoding: fc.constantFrom(...Object.keys(ENCODERS)),
  };

  /** Makes the same edits to a table and to plain objects. Before them, the export must be the file itself. */
  function exportAfterEdits(objects, steps, encoding, print) {
    const file = fileOf(print(objects), encoding);
    let table = readDataTable(file, 'RunSpeed');
    expect(writeDataTable(table)).toEqual(file.bytes);
    const model = objects.map((row) => ({ ...row }));
    for (const { kind, at, number, word } of steps) {
      const row = at % model.length;
      if (kind === 'copy') table = withRowCopied(table, `R${row}`, `R${model.push({ ...model[row] }) - 1}`);
      else if (kind === 'Note') table = withCell(table, row, 2, (model[row].Note = word));
      else table = withNumberCell(table, `R${row}`, kind, (model[row][kind] = number));
    }
    const label = encoding.startsWith('utf16') ? encoding.replace('16', '-16') : 'utf-8';
    const bytes = writeDataTable(table);
    expect(bytes.subarray(0, 2)).toEqual(file.bytes.subarray(0, 2));
    return { model, text: new TextDecoder(label, { fatal: true }).decode(bytes) };
  }

  it('export as CSV with just the edits, in the same dialect', () => {
    const dialects = fc.record({
      ...common,
      delimiter: fc.constantFrom(',', ';', '\t'),
      mark: fc.constantFrom('.', ','),
      decimals: fc.constantFrom(2, 6),
      quotes: fc.boolean(),
      title: fc.constantFrom('', 'My saddles\n\n'),
      ending: fc.constantFrom('', '\n', '\n\n'),
    });
    const property = fc.property(dialects, rowsOf({}), edits, (dialect, objects, steps) => {
      const { key, suffix, newline, encoding, delimiter, mark, decimals, quotes, title, ending } = dialect;
      // Where every value needs its quotes, a file does not show whether it would quote others.
      fc.pre(quotes || mark !== delimiter);
      const number = (value) => value?.toFixed(decimals).replace('.', mark) ?? '';
      function grid(rows) {
        const width = rows.some((row) => 'Mass' in row) ? 4 : 3;
        const body = rows.map((row, index) => [`R${index}`, number(row.RunSpeed), row.Note, number(row.Mass)]);
        return [[key, `RunSpeed${suffix}`, 'Note', 'Mass'], ...body].map((cells) => cells.slice(0, width));
      }
      const line = (cells) =>
        cells.map((cell) =>
          quotes || /["\n]/.test(cell) || cell.includes(delimiter) ? Papa.unparse([[cell]], { quotes: true }) : cell,
        );
      const print = (rows) =>
        (
          title +
          grid(rows)
            .map((cells) => line(cells).join(delimiter))
            .join('\n') +
          ending
        ).replaceAll('\n', newline);
      const { model, text } = exportAfterEdits(objects, steps, encoding, print);
      const { data } = Papa.parse(text.replaceAll(newline, '\n').slice(title.length), {
        delimiter,
        newline: '\n',
        skipEmptyLines: true,
      });
      expect(data).toEqual(grid(model));
      expect(text).toBe(print(model));
    });
    fc.assert(property, { numRuns: 150 });
  });

  it('export as JSON with just the edits, in the same layout', () => {
    const dialects = fc.record({ ...common, indent: fc.constantFrom('', '\t', '  '), isFModel: fc.boolean() });
    const nested = { Seat: fc.jsonValue({ maxDepth: 3 }) };
    const property = fc.property(dialects, rowsOf(nested), edits, (dialect, objects, steps) => {
      const { key, suffix, newline, encoding, indent, isFModel } = dialect;
      function print(rows) {
        const named = rows.map(({ RunSpeed, ...rest }, index) => [
          `R${index}`,
          { [`RunSpeed${suffix}`]: RunSpeed, ...rest },
        ]);
        const value = isFModel
          ? [{ Type: 'DataTable', Rows: Object.fromEntries(named) }]
          : named.map(([name, fields]) => ({ [key]: name, ...fields }));
        return JSON.stringify(value, null, indent).replaceAll('\n', newline);
      }
      const { model, text } = exportAfterEdits(objects, steps, encoding, print);
      expect(JSON.parse(text)).toEqual(JSON.parse(print(model)));
      // An edited number takes the decimals of its column, which JSON.stringify does not write.
      const unpadded = (json) => json.replace(/(\.\d*?)0+\b/g, '$1').replace(/(\d)\.(?!\d)/g, '$1');
      expect(unpadded(text)).toBe(unpadded(print(model)));
    });
    fc.assert(property, { numRuns: 150 });
  });

  it.each([
    'Saddles\r\n---;RunSpeed;Note\r\nA;"7,5";"a ""b""\nc"\r\nB;8;\r\n',
    '[{"RowName":"A","RunSpeed":7.5,"Seat":{"X":[1,null,"\\n"]}},{"RowName":"B","Tame":true}]',
    '[{"Type":"DataTable","Rows":{"A":{"RunSpeed":7.5},"B":{}}}]',
  ])('are refused by name or come back unchanged, however damaged (%#)', (text) => {
    const changes = fc.array(
      fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\n{}[]\\')))),
      { maxLength: 3 },
    );
    const property = fc.property(
      common.encoding,
      changes,
      fc.option(fc.nat(200), { freq: 2 }),
      (encoding, damage, cut) => {
        const bytes = fileOf(text, encoding).bytes.slice(0, cut ?? undefined);
        for (const [at, byte] of damage) bytes[at % bytes.length] = byte;
        let table;
        try {
          table = readDataTable({ name: 't.csv', bytes }, 'RunSpeed');
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^t\.csv: /);
          return;
        }
        // Damage may turn --- into a formula, which gains an apostrophe.
        const again = writeDataTable(table);
        if (again.length === bytes.length) expect(again).toEqual(bytes);
        else expect(decodeText(again).replace(/'(?=\s*[=+@-])/g, '')).toBe(decodeText(bytes));
      },
    );
    fc.assert(property, { numRuns: 300 });
  });
});
