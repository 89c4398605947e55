// In a team's order, picking someone for a place swaps them with whoever had it.

for (const form of document.querySelectorAll("form.team-order")) {
  const places = [...form.querySelectorAll("select")];
  form.addEventListener("change", ({ target }) => {
    const twice = places.find((place) => place !== target && place.value === target.value);
    const unplaced = [...target.options].find((option) => places.every((place) => place.value !== option.value));
    if (twice && unplaced) twice.value = unplaced.value;
  });
}
