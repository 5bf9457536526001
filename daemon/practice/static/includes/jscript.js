document.addEventListener("change", ({ target }) => {
  if (target.name === "jump_id") location.href = `viewforum.php?forum_id=${target.value}`;
});
