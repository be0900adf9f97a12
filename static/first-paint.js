// A classic script, so that a chosen theme is on before anything is drawn. See lib/storage.js for the key.
try {
  const theme = localStorage.getItem(`cardhall:${new URL(document.baseURI).pathname}:theme`);
  if (theme) document.documentElement.dataset.theme = JSON.parse(theme);
} catch {
  // Without storage, the system's theme applies.
}
