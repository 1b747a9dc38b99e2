// Package skillview renders skills, their editor and their history.
package skillview
