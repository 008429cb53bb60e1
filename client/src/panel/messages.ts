// What the panel's page and its host in the extension say to each other.
import type {
  ChannelId,
  ExportFields,
  LinkView,
  Method,
  Place,
  PreviewUpdate,
  Setup,
  Spot,
  TokenCounts,
  Value,
} from '../../../server/src/protocol';

export type ToPage =
  | { type: 'preview'; update: PreviewUpdate; setup: Setup; exportFields: ExportFields }
  | { type: 'empty' }
  /** Nothing that the page holds is known to be true, until the next preview. */
  | { type: 'trouble'; message: string }
  | { type: 'tokens'; tokens: TokenCounts }
  | { type: 'cursor'; spot: Spot | null; reveal: boolean }
  | { type: 'tab'; id: string }
  | { type: 'exportForm'; isOpen: boolean }
  | { type: 'answer'; id: number; result?: unknown; error?: string };

export type ToHost =
  | { type: 'ready' }
  | { type: 'change'; change: Partial<Setup> }
  /** Gives up the picks that keep the file out of the prompt. */
  | { type: 'showFile' }
  /** Without a value, the variable goes back to its default. */
  | { type: 'variable'; name: string; value?: Value }
  | { type: 'resetVariables' }
  | { type: 'exportFields' | 'export'; fields: ExportFields }
  | { type: 'body'; key: string; isOpen: boolean }
  | { type: 'open'; place: Place }
  /** Applies the quick fix there whose title starts with the label. */
  | { type: 'fix'; fix: LinkView }
  | { type: 'openSpot'; spot: Spot }
  | { type: 'copy'; channel: ChannelId }
  | { type: 'chooseAgents' | 'openFile' | 'restart' | 'showOutput' }
  /** A request to the language server, which the host passes on. */
  | { type: 'ask'; id: number; method: Method; params: object };
