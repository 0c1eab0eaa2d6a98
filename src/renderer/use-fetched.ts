import { useEffect, useState } from 'react';
import { errorMessage } from '../core/text.ts';

export interface Fetched<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/** The result of `load(key)`: empty while it loads, and never that of an earlier key. `load` must be stable. */
export function useFetched<Key, Value>(load: (key: Key) => Promise<Value>, key: Key): Fetched<Value> {
  const [fetched, setFetched] = useState<Fetched<Value> & { readonly key: Key }>();
  useEffect(() => {
    let isWanted = true;
    load(key).then(
      (value) => isWanted && setFetched({ key, value }),
      (error) => isWanted && setFetched({ key, error: errorMessage(error) }),
    );
    return () => void (isWanted = false);
  }, [load, key]);
  return fetched && fetched.key === key ? fetched : {};
}
