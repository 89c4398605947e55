"""Make the database itself keep a fight's log append-only."""

from django.db import migrations

GUARD = """
CREATE OR REPLACE FUNCTION fight_log_is_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' OR EXISTS (SELECT FROM combat_encounter WHERE id = OLD.encounter_id) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'the log of a fight is append-only';
    END IF;
    RETURN NULL;
END $$;

-- Only by_id may change, which it does when an account is deleted.
CREATE TRIGGER never_altered
    BEFORE UPDATE OF encounter_id, number, key, follows, undoes_id, stored_action, balances, stored_events,
        stored_state, created
    ON combat_step FOR EACH ROW EXECUTE FUNCTION fight_log_is_append_only();

-- Deferred, so that a log can go together with its encounter.
CREATE CONSTRAINT TRIGGER never_removed AFTER DELETE ON combat_step
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fight_log_is_append_only();
"""


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]
    operations = [migrations.RunSQL(GUARD, "DROP FUNCTION fight_log_is_append_only CASCADE")]
