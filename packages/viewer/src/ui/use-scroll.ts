import { isRecord } from "@tallyproof/core/internal";
import { useLayoutEffect } from "preact/hooks";
import type { Route } from "./route.js";

/** Browsers refuse a page that rewrites its history on every frame. */
const SAVE_AFTER_MS = 150;
const READER_EVENTS = ["pointerdown", "keydown", "wheel"];

function savedScroll(): number | undefined {
  const state: unknown = history.state;
  return isRecord(state) && typeof state.scroll === "number" ? state.scroll : undefined;
}

/**
 * Keeps the scroll with each step of the history. The browser's own restoring comes too early, since
 * a view gets its height only once it is recomputed. A fresh link leads to its open case, or the top.
 */
export function useScroll(route: Route): void {
  useLayoutEffect(() => {
    history.scrollRestoration = "manual";
    const saved = savedScroll();
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: true };
    let isRestoring = true;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function restore(): void {
      if (!isRestoring) return;
      const openCase = document.querySelector(".case[open]");
      if (saved === undefined && openCase) openCase.scrollIntoView();
      else scrollTo(0, saved ?? 0);
    }
    function save(): void {
      if (!isRestoring) history.replaceState({ scroll: scrollY }, "");
    }
    function onScroll(): void {
      const end = document.documentElement.scrollHeight - innerHeight;
      // Dragging the scroll bar sends no other event.
      if (Math.abs(scrollY - Math.min(saved ?? 0, end)) > 1) isRestoring = false;
      clearTimeout(timer);
      timer = setTimeout(save, SAVE_AFTER_MS);
    }

    restore();
    const growth = new ResizeObserver(restore);
    growth.observe(document.body);
    for (const type of READER_EVENTS) addEventListener(type, () => (isRestoring = false), options);
    addEventListener("scroll", onScroll, { ...options, capture: false });
    addEventListener("click", save, options);
    return () => {
      listening.abort();
      growth.disconnect();
      clearTimeout(timer);
    };
  }, [route]);
}
