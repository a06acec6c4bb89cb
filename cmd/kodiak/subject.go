package main

import (
	"errors"
	"log/slog"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/asset"
	"github.com/kodiak3d/kodiak/gfx"
)

// openFlags are the flags of every command that opens a file.
type openFlags struct {
	root    string
	noCache bool
}

func (f *openFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.root, "root", "", "the `folder` that the file may read from (default: two above its own)")
	cmd.Flags().BoolVar(&f.noCache, "no-cache", false, "neither read nor write a mesh cache")
}

// subject is the file that a command works on, open in an app of its own.
type subject struct {
	app     *kodiak.App
	world   *kodiak.World
	journal *journal
	model   asset.Handle[gfx.Model]
	objects []kodiak.Object // the file's own
}

// with opens a file, calls use, and closes it again.
func (f *openFlags) with(cmd *cobra.Command, file string, config kodiak.Config, use func(*subject) error) error {
	where, err := locate(file, f.root)
	if err != nil {
		return err
	}
	s := &subject{journal: &journal{file: where}}
	config.Assets, config.NoMeshCache, config.Log = where.files(), f.noCache, slog.New(s.journal)
	if s.app, err = kodiak.NewApp(config, nil); err != nil {
		return err
	}
	s.world = s.app.World()
	if err := s.load(cmd, where); err != nil {
		_ = s.app.Close() // it has drawn nothing, so it can only miss a screenshot
		return errors.New(where.userPaths(err.Error()))
	}
	if err := use(s); err != nil {
		_ = s.app.Close() // it would repeat err
		return err
	}
	return s.app.Close()
}

func (s *subject) load(cmd *cobra.Command, where location) error {
	assets := s.world.Assets()
	s.model = asset.Load[gfx.Model](assets, where.path)
	if isTerminal(cmd.ErrOrStderr()) {
		defer showProgress(cmd.ErrOrStderr(), filepath.Base(where.typed), assets.Progress)()
	}
	_ = assets.Wait(cmd.Context()) // a texture that failed is a warning in the journal
	if err := errors.Join(cmd.Context().Err(), s.model.Err()); err != nil {
		return err
	}
	for o := range s.world.SpawnModel(s.model).Descendants() {
		s.objects = append(s.objects, o)
	}
	return nil
}
