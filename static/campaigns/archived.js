// An archive refuses every post, so whatever would send one is disabled, and forms can still be read.
// What posts to a view that is `open_to_onlookers` says so with data-open-to-onlookers.
const POSTS = ":is(form[method=post], [hx-post]):not([data-open-to-onlookers])";
const CONTROL = ":is(button, input, select, textarea):enabled";

function disable() {
  for (const control of document.querySelectorAll(`main ${POSTS} ${CONTROL}, main ${POSTS}${CONTROL}`)) control.disabled = true;
}
disable();
for (const change of ["htmx:load", "live:update"]) document.addEventListener(change, disable);
