// Package components is the site's pages and their parts. It shows what it is given, works out no figure, and knows no
// method by name.
package components
