const form = document.getElementById('filters');
const findings = [...document.querySelectorAll('.finding')];
function applyFilters() {
  const terms = form.elements.text.value.toLowerCase().split(/\s+/);
  const menus = [...form.querySelectorAll('select')];
  for (const finding of findings) {
    const text = finding.textContent.toLowerCase();
    finding.hidden = !terms.every(term => text.includes(term)) ||
      menus.some(menu => menu.value && menu.value !== finding.dataset[menu.name]);
  }
  form.elements.shown.value =
    `${findings.filter(finding => !finding.hidden).length} of ${findings.length}`;
}
if (form) {
  for (const menu of form.querySelectorAll('select'))
    for (const value of new Set(findings.map(finding => finding.dataset[menu.name]).sort()))
      menu.add(new Option(value));
  form.addEventListener('input', applyFilters);
  form.addEventListener('submit', event => event.preventDefault());
  applyFilters();
}
