package asset_test

import (
	"log"
	"testing"

	"go.uber.org/goleak"

	"github.com/kodiak3d/kodiak/internal/apptest"
)

func TestMain(m *testing.M) {
	apptest.Main(m)
	if err := goleak.Find(); err != nil {
		log.Fatal(err)
	}
}
