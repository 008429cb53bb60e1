import { plainText, type OrRefusal } from '../../../server/src/protocol';

/** The server's answer, or its refusal as an error. */
export function accepted<T extends object>(answer: OrRefusal<T>): T {
  if ('refusal' in answer) throw new Error(plainText(answer.refusal));
  return answer;
}
