"""The app in the browser. Each route reads a form, makes a call and renders a page. The routes are not public."""
