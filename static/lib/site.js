/** What the server has written into the page about the site that it is part of. */
const { ownSignIn, authorizes, signInUrl, homeUrl } = document.documentElement.dataset;

export const SITE = {
  name: document.querySelector('meta[property="og:site_name"]')?.getAttribute("content") ?? "",
  /** Whether the site signs its users in itself. */
  ownSignIn: ownSignIn !== undefined,
  /** Whether it decides who may watch a game or read a record. */
  authorizes: authorizes !== undefined,
  homeUrl,
};

/** The site's sign-in address, if it has one, with the way back to this page. */
export function signInAddress() {
  if (!signInUrl) return null;
  const url = new URL(signInUrl.replace("{next}", ""), location.href);
  const back = url.origin === location.origin ? location.pathname + location.search : location.href;
  if (signInUrl.includes("{next}")) return signInUrl.replace("{next}", encodeURIComponent(back));
  url.searchParams.set("next", back);
  return url.href;
}
