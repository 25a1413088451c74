// The other scripts are modules, which run only after the page is shown. A form that is sent sooner waits for them.
{
  const hold = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    addEventListener("DOMContentLoaded", () => event.target.requestSubmit(event.submitter));
  };
  document.addEventListener("submit", hold, true);
  document.addEventListener("DOMContentLoaded", () => document.removeEventListener("submit", hold, true));
}
