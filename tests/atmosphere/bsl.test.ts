import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  checkedProgram,
  functionsThatSetLook,
  lookAsBsl,
  LOOK_KEYS,
  ONI_LOOK,
  programOf,
  problemInWords,
  startedRun,
  tickRun,
  transitionAsBsl,
  unmodelledIn,
} from '../../src/atmosphere/core';
import { InputError } from '../../src/common/errors';
import { textFile } from '../support/files';

/** Runs a level of one file, and gives every frame's values and all that it said. */
function play(text, frames = 0) {
  const scripts = [textFile('a.bsl', text)];
  checkedProgram(scripts);
  const run = startedRun(scripts, ONI_LOOK);
  const looks = Array.from({ length: frames + 1 }, (_, frame) => {
    if (frame > 0) tickRun(run, ONI_LOOK);
    return { ...ONI_LOOK, ...run.machine.overrides };
  });
  const said = (tone) =>
    run.machine.messages
      .filter((message) => message.tone === tone)
      .map(({ text, at }) => (at ? `${at.line}:${at.column} ${text}` : text));
  return {
    looks,
    look: looks.at(-1),
    of: (key) => looks.map((look) => Number(look[key].toFixed(9))),
    printed: said('print'),
    errors: said('error'),
    warnings: said('warning'),
    machine: run.machine,
  };
}
const main = (body, frames, rest = '') => play(`func void main(void) {\n${body}\n}\n${rest}`, frames);
const problemsOf = (text) => programOf([textFile('a.bsl', text)]).problems.map(problemInWords);

describe('a ramp', () => {
  it('is linear in the fog value, takes its first step after the call, and lands exactly', () => {
    const { of, looks } = main('gl_fog_start = .9\ngl_fog_start_changeto(.99, 60)', 61);
    expect([0, 1, 30].map((frame) => of('start')[frame])).toEqual([0.9, 0.9015, 0.945]);
    expect([looks[59].start < 0.99, looks[60].start, looks[61].start]).toEqual([true, 0.99, 0.99]);
  });

  it('lands in its last frame whatever the values, also when called after a sleep', () => {
    const share = fc.integer({ min: 0, max: 10_000 }).map((parts) => parts / 10_000);
    fc.assert(
      fc.property(share, share, fc.integer({ min: 1, max: 300 }), (from, to, frames) => {
        const { looks } = main(`gl_fog_end=${from}\nsleep 3\ngl_fog_end_changeto ${to} ${frames}`, frames + 3);
        expect([looks[3].end, looks[frames + 3].end]).toEqual([from, to]);
        expect(looks[frames + 2].end).toBeCloseTo(to - (to - from) / frames, 10);
      }),
    );
  });

  it('has its own step, apart from the other one', () => {
    const { of } = main('gl_fog_start_changeto(.825, 4)\ngl_fog_end_changeto(.9, 2)', 4);
    expect([of('start'), of('end')]).toEqual([
      [0.925, 0.9, 0.875, 0.85, 0.825],
      [1, 0.95, 0.9, 0.9, 0.9],
    ]);
  });

  it.each([
    ['gl_fog_start_changeto(0.88)', 0.88],
    ['gl_fog_start_changeto .88 -5', 0.88],
    ['gl_fog_start_changeto()', 0],
    ['gl_fog_start_changeto', 0],
  ])('is an assignment without frames: %s', (line, start) => {
    expect(main(line).look.start).toBe(start);
  });

  it.each([
    ['a second one starts from the present value', 'gl_fog_start_changeto(0, 2)', [0.5, 0.6, 0.3, 0, 0]],
    ['an assignment leaves it its old step', 'gl_fog_start = .75', [0.5, 0.75, 0.85, 0.9, 0.9]],
    ['one past the target snaps back', 'gl_fog_start_changeto(.95)', [0.5, 0.95, 0.9, 0.9, 0.9]],
  ])('goes on as in the game: %s', (_, line, starts) => {
    expect(main(`gl_fog_start = .5\ngl_fog_start_changeto(.9, 4)\nsleep 1\n${line}`, 4).of('start')).toEqual(starts);
  });
});

describe('the language', () => {
  it('takes the odd forms that real scripts have', () => {
    const text = [
      'func void', 'haze(', '  void)', '{', 'gl_fog_red=.2', '}',
      'func opener(string who) { dprint(who); }',
      'func void sleep_tight', '{ sleep f2 }',
      'func void main(void) # the level', '{',
      '  show_card (Rider, 10,20, false)', '  play_clip 0 Canter -1', '  dprint two words 0042 why?', '  sleep9', '  ai2_boss_battle = 1',
      '  if(count_inside(4) eq 0)', '  {', '    opener(Konoko)', '  }', '  fork haze();', '  sleep_tight', '  gs_farclipplane_set 900', '}#',
    ].join('\r\n'); // prettier-ignore
    const { of, look, printed, errors, machine } = play(text, 2);
    expect([of('farUnits'), look.red, printed, errors]).toEqual([
      [10_000, 10_000, 900],
      0.2,
      ['two words 0042 why?', 'Konoko'],
      [],
    ]);
    expect([...machine.skipped.keys()].sort()).toEqual([
      'ai2_boss_battle',
      'count_inside',
      'dprint',
      'play_clip',
      'show_card',
      'sleep9',
    ]);
  });

  it.each([
    ['5 - 3 - 1', '1'],
    ['5-3', '5'],
    ['1 + 1.9', '2'],
    ['1.9 + 1', '2.9'],
    ['1 eq 1.9', 'true'],
    ['1.9 > 1', 'true'],
    ['2 <= 2 and 3 >= 4', 'false'],
    ['true or true and false', 'true'],
    ['!(1 ne 1) and !0', 'true'],
    ['"a" eq "a"', 'true'],
    ['save_point + .5', '0.5'],
    ['gl_fog_red + gl_fog_end', '1.25'],
    ['twice(twice(1.5))', '4'],
    ['twice()', '0'],
    ['twice(4, 5)', '8'],
  ])('works out %s as %s', (expression, value) => {
    expect(main(`dmsg(${expression})`, 0, 'func int twice(int n) { return n + n; dmsg never }').printed).toEqual([
      value,
    ]);
  });

  it('branches, and keeps locals apart from globals', () => {
    const rest = `var int n = 2; var string s\nfunc pick(int n) {\n if (n eq 0) dmsg zero\n else if (n eq 1) dmsg("one"); else\n {\n var bool big = n\n dmsg(big) } }`;
    expect(main('pick 0\npick(n - 1)\nn = n + 5\npick(n)\ndmsg(n)\ndmsg n', 0, rest).printed).toEqual([
      'zero',
      'one',
      'true',
      '7',
      'n',
    ]);
  });

  it('holds up a caller for a sleep, but not one that forks', () => {
    const rest = 'func step(float fov) { gs_fov_set(fov)\n sleep 2\n gs_fov_set(fov + 1) }';
    expect(main('step 50\ngs_fov_set 70', 2, rest).of('fovDegrees')).toEqual([50, 50, 70]);
    expect(main('fork step 50\ngs_fov_set 70', 2, rest).of('fovDegrees')).toEqual([70, 70, 51]);
  });

  it.each([
    ['at 2', [0.25, 0.25, 0.35, 0.35, 0.35, 0.35, 0.35]],
    ['repeat 2 every 2', [0.25, 0.25, 0.35, 0.35, 0.45, 0.45, 0.45]],
    ['every 2 repeat 2', [0.25, 0.25, 0.35, 0.35, 0.45, 0.45, 0.45]],
    ['repeat 0 every 2', [0.25, 0.25, 0.35, 0.35, 0.45, 0.45, 0.55]],
  ])('schedules %s', (when, reds) => {
    expect(
      main(`schedule add(.1) ${when}`, 6, 'func void add(float by) { gl_fog_red = gl_fog_red + by }').of('red'),
    ).toEqual(reds);
  });

  it('joins files in one namespace, and marks what touches the fog', () => {
    const program = checkedProgram([
      textFile('a.bsl', 'func main { fork b\n chr_x 1\n chr_x 2 }\nfunc other { dmsg(gl_fog_red) }'),
      textFile('b.bsl', 'func b { c }\nfunc c { gs_fov_set 9 }'),
    ]);
    expect([[...functionsThatSetLook(program)].sort(), unmodelledIn(program).get('chr_x')]).toEqual([
      ['b', 'c', 'main'],
      2,
    ]);
  });
});

describe('a faulty script', () => {
  it.each([
    [
      'func main {\n  gl_fog_red = 2 * 3\n}',
      'a.bsl:2:18: expected the end of the statement, but found "*". BSL can only add',
    ],
    ['func main {\n if (a == 1) b\n}', 'a.bsl:2:8: expected ")", but found "==". BSL writes it as eq.'],
    [
      'func main {\n gl_fog_red = 0,5\n}',
      'a.bsl:2:16: expected the end of the statement, but found ",". Decimals take a point.',
    ],
    ['func main {\n n += 1\n}', 'a.bsl:2:4: expected "=", "(" or an argument'],
    ['func main {\n dmsg "open\n}', 'a.bsl:2:7: this string has no closing quote'],
    ['func main {\n if (a) {\n}\nfunc b {}', 'a.bsl:1:11: this "{" is never closed.'],
    ['gl_fog_red = 1', 'a.bsl:1:1: expected func or var'],
    ['func a {}\nfunc a {}', 'a.bsl:2:6: a is defined already, at a.bsl:1.'],
    ['func a { GL_FOG_RED = 1 }', 'a.bsl:1:10: GL_FOG_RED is not known, and is skipped. Names are case-sensitive'],
    ['func a { b(5-3) }', 'a.bsl:1:13: Oni ignores this -3'],
    [`func a { b(${'('.repeat(5000)}`, 'nested over 100 deep'],
  ])('is told by file, line and column (%#)', (text, message) => {
    expect(problemsOf(text)[0]).toContain(message);
  });

  it.each([
    ['gl_fog_start_changeto 0,8 60', 'error', 'needs a float, not "0,8". Decimals take a point.'],
    ['gl_fog_red=abc', 'error', 'no script defines abc'],
    ['gs_fov_set(wide())', 'error', 'no script defines wide'],
    ['gs_fov_set(a(1))', 'error', 'the function returns none'],
    ['gl_fog_end_changeto(.5, soon)', 'error', 'needs an int, not "soon"'],
    ['gl_fog_red = "dark"', 'error', 'needs a float, not "dark"'],
    ['gl_fog_red .5', 'error', 'is a variable'],
    ['gs_fov_set = 50', 'error', 'is a function'],
    ['fork a x', 'error', 'a needs a float, not "x"'],
    ['schedule a(x) at 5', 'error', 'a needs a float, not "x"'],
    ['gl_fog_red = abc + .1', 'warning', 'No script defines abc'],
    ['var float x = abc', 'warning', 'No script defines abc'],
    ['sleep abc', 'warning', 'No script defines abc'],
    ['sleep 1.5', 'warning', '1.5 counts as 1'],
    ['gl_fog_start_changeto(0,8,60)', 'warning', 'drops the arguments past those'],
    ['a 1 2', 'warning', 'drops the arguments past those'],
    ['gl_fog_start_changeto', 'warning', 'is given no value'],
    ['gl_fog_start_changeto .8 .5', 'warning', '0.5 counts as 0'],
    ['gl_fog_start_changeto .8 -5', 'warning', 'acts at once'],
    ['gl_fog_red = 255', 'warning', '255 counts as 1'],
    ['gl_fog_red = true', 'warning', 'true counts as 1'],
  ])('has a wrong argument found without running it: %s', (line, severity, message) => {
    const { problems, canRun } = programOf([textFile('a.bsl', `func void a(float n) {}\nfunc unused {\n${line}\n}`)]);
    expect([canRun, problems]).toMatchObject([
      true,
      [{ severity, at: { line: 3 }, message: expect.stringContaining(message) }],
    ]);
  });

  it("may read the game's own variables into its ints", () => {
    expect(problemsOf('var int saved\nfunc main { saved = save_point\n if (chr_is_player(a)) gs_fov_set 50 }')).toEqual(
      [],
    );
  });

  it('leaves the fog alone for an unknown name', () => {
    const { look, errors } = main('gl_fog_red = .5\ngl_fog_red=abc');
    expect([look.red, errors]).toEqual([0.5, ['3:1 gl_fog_red needs a number, but no script defines abc.']]);
  });

  it('has several errors found at once', () => {
    expect(problemsOf('func a {\n x = *\n y = 1\n z = )\n}\nfunc b( {}').map((text) => text.slice(0, 7))).toEqual([
      'a.bsl:2',
      'a.bsl:4',
      'a.bsl:6',
    ]);
  });

  it('is given up on after 50 faults, however they are laid out', () => {
    expect(problemsOf(`func a {\n${'x = *\n'.repeat(500)}}`)).toHaveLength(50);
    expect(problemsOf(`func a {${'{'.repeat(5000)}\n x = *`)).toHaveLength(1);
  });

  it('loses the task that passes a wrong type, and no other', () => {
    const { look, errors } = main(
      'fork bad\ngl_fog_blue = 1',
      0,
      'var float wide = 60\nfunc bad { gs_fov_set wide\n gl_fog_red = 1 }',
    );
    expect([look.red, look.blue, errors]).toEqual([
      0.25,
      1,
      [expect.stringContaining('6:12 gs_fov_set needs a float, not "wide". A call without parentheses')],
    ]);
  });

  it('may go six calls deep, and no further', () => {
    const down = (depth) => main(`down(${depth})`, 0, 'func down(int n) { if (n > 1) down(n - 1) }').errors;
    expect([down(5), down(6)]).toEqual([[], [expect.stringContaining('endless recursion')]]);
  });

  it.each([
    ['fork main\nfork main', 'endless forking'],
    ['sleep 1\nfork main\nfork main', 'endless forking'],
    ['schedule main repeat 0 every 1', 'endless forking'],
    ['w(20)', 'without sleeping'],
  ])('is stopped when it runs away: %j', (body, message) => {
    const { errors, machine } = main(body, 40, 'func w(int n) { if (n > 0) { fork w(n - 1); fork w(n - 1) } }');
    expect([errors, machine.waiting]).toEqual([[expect.stringContaining(message)], []]);
  });

  it('cannot make the frustum one that shows nothing', () => {
    const { look, warnings } = main(
      'gs_fov_set 0\ngs_fov_set 180\ngs_farclipplane_set 3\ngs_fov_set\ngl_fog_red = 255',
    );
    expect([look.fovDegrees, look.farUnits, look.red, warnings.length]).toEqual([45, 10_000, 1, 5]);
  });

  it('never crashes or gives NaN, whatever is written', () => {
    const pieces =
      'func main a var int float string if else return sleep fork schedule at repeat every ( ) { } ; , = + - eq ! and "s" 1 .5 -2 f3 gl_fog_start gl_fog_end_changeto gs_fov_set'.split(
        ' ',
      );
    fc.assert(
      fc.property(
        fc.array(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }), { maxLength: 3 }),
        (lines) => {
          try {
            const { look } = main(lines.map((line) => line.join(' ')).join('\n'), 5, 'func a(int n) { main }');
            expect(Object.values(look).every(Number.isFinite)).toBe(true);
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
            expect(error.message).toMatch(/^a\.bsl:\d+:\d+: /);
          }
        },
      ),
      { numRuns: 3000 },
    );
  });
});

describe('Copy as BSL', () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const look = fc.record({
    red: share,
    green: share,
    blue: share,
    start: share,
    end: share,
    fovDegrees: fc.double({ min: 1, max: 179, noNaN: true }),
    farUnits: fc.integer({ min: 5, max: 1e6 }),
  });
  const expectNear = (actual, wanted) =>
    LOOK_KEYS.forEach((key) =>
      expect(actual[key]).toBeCloseTo(wanted[key], key === 'start' || key === 'end' ? 7 : 3.9),
    );

  it('gives lines that bring back the look', () => {
    fc.assert(fc.property(look, (wanted) => expectNear(main(lookAsBsl(wanted).join('\n')).look, wanted)));
  });

  it('gives a transition that begins on one look and ends on the other in time', () => {
    fc.assert(
      fc.property(look, look, fc.integer({ min: 1, max: 200 }), (from, to, frames) => {
        const { looks, machine } = main(transitionAsBsl(from, to, frames).join('\n'), frames);
        expectNear(looks[0], from);
        expectNear(looks[frames], to);
        expect([machine.waiting, machine.ramps.size]).toEqual([[], 0]);
      }),
    );
  });
});
