package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"rote/internal/assist/assistants"
	"rote/internal/format/filein"
	"rote/internal/format/rasa"
)

// packedProject is a folder's text files as a zip.
type packedProject struct {
	zip   []byte
	paths []string
}

// packProject writes to warnings about each file that it leaves out and a person might miss.
func packProject(dir string, warnings io.Writer) (project packedProject, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return project, fmt.Errorf("%s is not a folder that can be read: %w", dir, err)
	}
	defer root.Close()
	var packed bytes.Buffer
	archive, size := zip.NewWriter(&packed), 0
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && name != ".":
			fmt.Fprintf(warnings, "Left out %s, which cannot be read.\n", printable(name))
			return nil
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (rasa.SkipsFolder(entry.Name()) || isEnvironment(root, name)):
			return fs.SkipDir
		case entry.IsDir(), rasa.SkipsFile(name), rasa.SkipsFolder(entry.Name()), strings.ContainsFunc(name, unicode.IsControl):
			return nil
		}
		content, isText := readProjectFile(root, name, warnings)
		if !isText {
			return nil
		}
		project.paths, size = append(project.paths, name), size+len(content)
		if len(project.paths) > assistants.MaxZipEntries || size > assistants.MaxUnpackedBytes {
			return fmt.Errorf("%s has more than %d text files or %d MB of them; give the project's own folder", dir, assistants.MaxZipEntries, assistants.MaxUnpackedBytes>>20)
		}
		// The server drops the one folder that everything is in.
		file, err := archive.Create("project/" + name)
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	})
	if err == nil && len(project.paths) == 0 {
		err = fmt.Errorf("%s has no text files", dir)
	}
	if err == nil {
		err = archive.Close()
	}
	project.zip = packed.Bytes()
	return project, err
}

func isEnvironment(root *os.Root, folder string) bool {
	return slices.ContainsFunc(rasa.EnvironmentMarkers, func(marker string) bool {
		_, err := root.Lstat(path.Join(folder, marker))
		return err == nil
	})
}

// readProjectFile follows a link only while it stays inside the project.
func readProjectFile(root *os.Root, name string, warnings io.Writer) (content []byte, isText bool) {
	info, err := root.Stat(name)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		return nil, false
	case info.Size() > rasa.MaxFileBytes:
		fmt.Fprintf(warnings, "Left out %s, which is larger than %d MB.\n", printable(name), rasa.MaxFileBytes>>20)
		return nil, false
	default:
		content, err = root.ReadFile(name)
	}
	if err != nil {
		fmt.Fprintf(warnings, "Left out %s, which cannot be read or is a link that leaves the folder.\n", printable(name))
		return nil, false
	}
	_, _, err = filein.Decode(content, "")
	return content, err == nil
}
