# The default study, under the name that its results have.
extends: config
