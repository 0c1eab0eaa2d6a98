import { lazy, type ReactNode, Suspense } from 'react';

const Settings = lazy(async () => ({ default: (await import('./settings.tsx')).Settings }));

export function LazySettings(): ReactNode {
  return (
    <Suspense>
      <Settings />
    </Suspense>
  );
}
