"""Make the database itself keep the ledger append-only and adding up."""

from django.db import migrations

GUARD = """
CREATE OR REPLACE FUNCTION ledger_row_follows_on() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    last characters_ledgerentry;
BEGIN
    SELECT * INTO last FROM characters_ledgerentry WHERE fighter_id = NEW.fighter_id ORDER BY number DESC LIMIT 1;
    IF NEW.number <> coalesce(last.number, 0) + 1
        OR NEW.destiny_after <> coalesce(last.destiny_after, 0) + NEW.destiny
        OR NEW.advances_after <> coalesce(last.advances_after, 0) + NEW.advances
    THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'a ledger row must follow on from the one before';
    END IF;
    RETURN NEW;
END $$;

CREATE OR REPLACE FUNCTION ledger_is_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' OR EXISTS (SELECT FROM characters_fighter WHERE id = OLD.fighter_id) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only';
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER follows_on BEFORE INSERT ON characters_ledgerentry
    FOR EACH ROW EXECUTE FUNCTION ledger_row_follows_on();

-- Only by_id may change, which it does when an account is deleted.
CREATE TRIGGER never_altered
    BEFORE UPDATE OF fighter_id, number, source, reason, destiny, advances, destiny_after, advances_after, purchase,
        reverses_id, session, created
    ON characters_ledgerentry FOR EACH ROW EXECUTE FUNCTION ledger_is_append_only();

-- Deferred, so that a ledger can go together with its fighter.
CREATE CONSTRAINT TRIGGER never_removed AFTER DELETE ON characters_ledgerentry
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION ledger_is_append_only();
"""

UNGUARD = "DROP FUNCTION ledger_row_follows_on, ledger_is_append_only CASCADE"


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]
    operations = [migrations.RunSQL(GUARD, UNGUARD)]
