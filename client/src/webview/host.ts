/// <reference types="vscode-webview" />
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Method, ParamsOf, ResultOf } from '../../../server/src/protocol';
import type { ToHost, ToPage } from '../panel/messages';

/** What the page keeps over a reload of the window. */
export interface Memory {
  readonly tab?: string;
  readonly isExact?: boolean;
  readonly folds?: Readonly<Record<string, boolean>>;
  readonly scroll?: number;
}

const vscode = acquireVsCodeApi<Memory>();
/** Typing should not set off a request for each key. */
const PAUSE_MS = 300;
let questions = 0;

export function post(message: ToHost): void {
  vscode.postMessage(message);
}

export function listen(listener: (message: ToPage) => void): () => void {
  const receive = ({ data }: MessageEvent<ToPage>): void => listener(data);
  window.addEventListener('message', receive);
  return () => window.removeEventListener('message', receive);
}

export function recall(): Memory {
  return vscode.getState() ?? {};
}

export function remember(memory: Memory): void {
  vscode.setState({ ...recall(), ...memory });
}

export interface Answer<T> {
  readonly result?: T;
  readonly error?: string;
}

/**
 * Asks the server, and again whenever `revision` changes. The last answer stays until the next, or
 * until the project changes or the server stops, which both draw the tab anew.
 */
export function useAnswer<M extends Method>(
  method: M,
  params: ParamsOf<M>,
  revision: string,
  pauseMs = PAUSE_MS,
): Answer<ResultOf<M>> {
  const [answer, setAnswer] = useState<Answer<ResultOf<M>>>();
  const awaited = useRef<number[]>([]);
  // An answer counts though a newer question is out, or none would while files keep changing.
  useLayoutEffect(
    () =>
      listen((message) => {
        if (message.type !== 'answer' || !awaited.current.includes(message.id)) return;
        awaited.current = awaited.current.filter((id) => id > message.id);
        setAnswer(message as Answer<ResultOf<M>>);
      }),
    [],
  );
  useEffect(() => {
    const ask = (): void => {
      awaited.current.push(++questions);
      post({ type: 'ask', id: questions, method, params });
    };
    const timer = setTimeout(ask, answer ? pauseMs : 0);
    return () => clearTimeout(timer);
  }, [method, JSON.stringify(params), revision]);
  return answer ?? {};
}
