import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findTrigger } from '../../../server/src/syntax/triggers';

const kindOf = (description: string) => findTrigger(description).kind;

function triggerOf(description: string) {
  const trigger = findTrigger(description);
  return trigger.kind === 'late' ? description.slice(trigger.start, trigger.end) : trigger.kind;
}

describe('a description that opens with when to use the skill', () => {
  test.each([
    'Use when a ferry timetable changes. Reprints it.',
    'USE THIS SKILL WHENEVER the tide is asked for.',
    'This skill should be used when a voyage is planned.',
    'Invoke before leaving port.',
    'Refer to this skill when drawing charts.',
    'MUST BE USED for all changes to the log book.',
    'Use PROACTIVELY after editing a route.',
    'Triggered by requests for tide tables.',
    'When the skipper asks for a forecast.',
    'The user wants to plan a voyage.',
    'Once the cargo is stowed, check the trim.',
    'On any request for tides, start here.',
    '**Use when** a chart is needed.',
    '[beta] Use when a chart is needed.',
    'IMPORTANT: use before every departure.',
    '当用户询问潮汐时使用。列出未来三天的潮位。',
    '當使用者詢問潮汐時使用。',
    '在离港前使用。',
    '绘制或修改海图时必须加载。',
    '触发：当需要规划航线时调用；信号包括绕航、避风。',
    '使用场合：查询潮汐。',
    '触发信号：用户提到潮汐、涨潮。',
    '用于需要查询潮汐的任务。列出潮位。',
    '如果用户想查潮汐，请使用本技能。',
    '对于潮汐相关的请求，使用本技能。',
    '货物装完后，核对吃水，或调整压载时使用。',
    '更新海图（chart update）时使用。',
  ])('%s', (description) => expect(kindOf(description)).toBe('first'));
});

describe('a description that says when only later', () => {
  test.each([
    ['Prints tides. Use when sailing. Needs a harbour.', 'Use when sailing.'],
    ['Prints tides; use when sailing.', 'use when sailing.'],
    ['Prints tides, e.g. for Brest. Triggers: tide, moon', 'Triggers: tide, moon'],
    ['Prints tides. Not for weather. Run before leaving port.', 'Run before leaving port.'],
    ['Prints tides. Ideal for skippers. Use when sailing.', 'Use when sailing.'],
    ['Prints tides. Ideal for planning a voyage.', 'Ideal for planning a voyage.'],
    ['Prints tides. When Claude needs a chart.', 'When Claude needs a chart.'],
    ['Prints tides. Say "tides" to start.', 'Say "tides" to start.'],
    ['Prints tides when the user asks.', 'when the user asks.'],
    ['查询潮汐。当用户提到出海时使用。需要港口名。', '当用户提到出海时使用。'],
    ['查询潮汐，当用户提到出海时使用。', '当用户提到出海时使用。'],
    ['查询潮汐，离港前使用。', '离港前使用。'],
    ['查詢潮汐。適用於航線規劃。', '適用於航線規劃。'],
    ['查询潮汐。以下场景读这条：搁浅、候潮。', '以下场景读这条：搁浅、候潮。'],
    ['查询潮汐。Use when sailing.', 'Use when sailing.'],
  ])('%s', (description, trigger) => expect(triggerOf(description)).toBe(trigger));
});

describe('words that look like a trigger and are none', () => {
  test.each([
    'Use Playwright to test the booking page.',
    'Run the tide model and report failures.',
    'Load soundings into Postgres.',
    'Trigger nightly builds and watch them.',
    'Create database triggers and views.',
    'Explains when to reef a sail.',
    'After Effects scripting reference.',
    'While loop optimiser.',
    'Use case diagram generator.',
    'Prints tides. Do not use when ashore.',
    '使用 Playwright 测试订票页面。',
    '用于生成潮汐表。',
    '实时监控潮位。',
    '当前船队的值班规范。',
    '用户问题分类器。',
    '分析运行时性能。',
    '查询潮汐。不适用于天气查询。',
  ])('%s', (description) => expect(kindOf(description)).toBe('none'));
});

describe('other languages get no verdict', () => {
  test.each([
    'Génère des tables de marées.',
    'Erstellt Gezeitentabellen für Häfen.',
    'Genera tablas de mareas. Use when sailing.',
    'Membuat tabel pasang surut untuk pelabuhan.',
    'Создаёт таблицы приливов.',
    '조석표를 생성합니다.',
    '潮汐表を作成する時に使用。',
  ])('%s', (description) => expect(kindOf(description)).toBe('unread'));

  test('but English may quote them', () => {
    expect(kindOf('Prints the tides for a port, or "таблицы приливов".')).toBe('none');
  });
});

test('a text far longer than any description is not read', () => {
  expect(kindOf('“'.repeat(1_000_000))).toBe('unread');
});

test('a trigger always lies inside its description', () => {
  const piece = fc.constantFrom(
    ...'Use when|use for|tides|.|;|"|(|)| |\n|İ|😀|当|时使用|，|。|「'.split('|'),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      const description = pieces.join('');
      const trigger = findTrigger(description);
      if (!('start' in trigger)) return;
      expect(trigger.start).toBeLessThan(trigger.end);
      expect(trigger.end).toBeLessThanOrEqual(description.length);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
