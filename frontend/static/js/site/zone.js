// Tells the server this browser's time zone, since the daily code follows the local date.

const YEAR_SECONDS = 365 * 24 * 3600;

const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const isKnown = () => document.cookie.split("; ").includes(cookie);

if (!isKnown()) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
  document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  const assumed = document.querySelector("[data-today]")?.getAttribute("data-today");
  if (assumed && Number(assumed) !== new Date().getDate() && isKnown()) location.reload();
}
