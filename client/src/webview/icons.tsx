import type { JSX } from 'preact';

const RING = 'M8 2.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 0 0 0-11';

/** Each status has a shape of its own, so that none is told by colour alone. */
const PATHS = {
  loaded: 'M3 8.5l3.2 3.2L13 4.5',
  truncated:
    'M4 2.7a1.8 1.8 0 1 0 0 3.6a1.8 1.8 0 0 0 0-3.6M4 9.7a1.8 1.8 0 1 0 0 3.6a1.8 1.8 0 0 0 0-3.6M5.5 5.6L14 12M5.5 10.4L14 4',
  omitted: `${RING}M5.3 8h5.4`,
  overridden: 'M2.5 5.5h10M10 3l2.6 2.5L10 8M13.5 10.5h-10M6 8l-2.6 2.5L6 13',
  duplicate: 'M3.5 6h9M3.5 10h9',
  dropped: `${RING}M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2`,
  disabled: `${RING}M4.2 11.8l7.6-7.6`,
  'on-demand': `${RING}M8 5v3.2l2.2 1.3`,
  unseen: 'M8 7.4a.6.6 0 1 0 0 1.2a.6.6 0 0 0 0-1.2',
  'not-modelled': `${RING}M6.3 6.5a1.7 1.7 0 1 1 2.4 1.6c-.5.2-.7.5-.7 1M8 11v.1`,
  error: `${RING}M8 5v3.6M8 10.8v.1`,
  warning: 'M8 2.3l6.2 11H1.8zM8 6.5v3.2M8 11.5v.1',
  info: `${RING}M8 7.4V11M8 5.2v.1`,
  down: 'M4 6l4 4l4-4',
  up: 'M4 10l4-4l4 4',
  right: 'M6 4l4 4l-4 4',
  close: 'M4 4l8 8M12 4l-8 8',
  find: 'M7 2.5a4.3 4.3 0 1 0 0 8.6a4.3 4.3 0 0 0 0-8.6M10.2 10l3.6 3.6',
  source: 'M6.5 3.5h-4v10h10v-4M9.5 2.5h4v4M13.5 2.5l-6 6',
  fold: 'M5 2.5l3 3l3-3M5 13.5l3-3l3 3M2.5 8h11',
  unfold: 'M5 5l3-3l3 3M5 11l3 3l3-3M2.5 8h11',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  compare: 'M2 3h12v10H2zM8 3v10M3.8 8h2.4M9.8 8h2.4M11 6.8v2.4',
  export: 'M8 2v8M5 7.2l3 3l3-3M2.5 11v2.5h11V11',
  pin: 'M5.5 2.5h5M6.3 2.5v4L4 9.5h8l-2.3-3v-4M8 9.5V14',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
