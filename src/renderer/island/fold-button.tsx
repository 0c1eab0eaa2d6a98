import { ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { open } from '../view.ts';

export function FoldButton(): ReactNode {
  return (
    <button type="button" className="icon" aria-label="Fold" title="Fold" onClick={() => open('pill')}>
      <ChevronUp size={15} />
    </button>
  );
}
