"""Rules that every table, view, function and policy must keep, for safety and for sharding by patient."""

import pytest

from databases import ours

ROLES = "unnest(array['anon', 'authenticated', 'service_role', 'practice_staff', 'practice_staff_with_notes']) as role"
RELATIONS = f"pg_class as class join pg_namespace on pg_namespace.oid = relnamespace and {ours('class.oid')}"
PATIENT_COLUMN = """pg_attribute on attrelid = class.oid
    and (attname in ('patient_id', 'user_id') or (relname, attname) = ('users', 'id'))"""

# Each query names what it looked at, and whether that keeps the rule.
RULES = {
    "every view runs with the caller's rights": f"""
        select relname, reloptions && '{{security_invoker=true, security_invoker=on}}'
        from {RELATIONS} where relkind = 'v'""",
    "every table granted to a request role has row-level security": f"""
        select relname, relrowsecurity from {RELATIONS}, {ROLES} where relkind in ('r', 'p', 'm', 'f')
        and (has_any_column_privilege(role, class.oid, 'select, insert, update')
             or has_table_privilege(role, class.oid, 'delete'))""",
    "no request role can truncate a table or put a trigger on it": f"""
        select relname, not has_table_privilege(role, class.oid, 'truncate, trigger')
        from {RELATIONS}, {ROLES} where relkind in ('r', 'p', 'v')""",
    "no request role can write a relation that names no patient": f"""
        select relname, not has_any_column_privilege(role, class.oid, 'insert, update')
            and not has_table_privilege(role, class.oid, 'delete')
        from {RELATIONS} left join {PATIENT_COLUMN}, {ROLES} where relkind in ('r', 'p', 'v') and attname is null""",
    "no request role can write a derived table": f"""
        select relname, not has_any_column_privilege(role, class.oid, 'insert, update')
            and not has_table_privilege(role, class.oid, 'delete')
        from {RELATIONS}, {ROLES} where relkind = 'r'
        and (nspname = 'derived' or relname in (
            'daily_summaries', 'strava_connections', 'patient_grants', 'patient_access_log',
            'patient_reading_corrections', 'patient_handover_notes', 'patient_replies', 'patient_reviews',
            'patient_tasks', 'patient_alert_limits'))""",
    "no request role can touch an account table": f"""
        select relname, not has_any_column_privilege(role, class.oid, 'select, insert, update')
        from {RELATIONS}, {ROLES} where relkind = 'r' and nspname in ('auth', 'private')""",
    "no one who is signed out can touch a picture": f"""
        select relname, not has_any_column_privilege('anon', class.oid, 'select, insert, update')
            and not has_table_privilege('anon', class.oid, 'delete')
        from {RELATIONS} where relkind = 'r' and nspname = 'storage'""",
    "no request role can execute a security definer function": f"""
        select proname, not has_function_privilege(role, pg_proc.oid, 'execute')
        from pg_proc join pg_namespace on pg_namespace.oid = pronamespace, {ROLES}
        where prosecdef and {ours("pg_proc.oid")}""",
    "every security definer function fixes its search path": f"""
        select proname, proconfig::text like '%search_path=%'
        from pg_proc join pg_namespace on pg_namespace.oid = pronamespace where prosecdef and {ours("pg_proc.oid")}""",
    "no request role can create objects or bypass row-level security": f"""
        select role, not (has_schema_privilege(role, pg_namespace.oid, 'create') or rolsuper or rolbypassrls)
        from pg_namespace, {ROLES} join pg_roles on rolname = role where {ours("pg_namespace.oid")}""",
    "every unique key of a health table holds the patient id": f"""
        select indexrelid::regclass::text, attnum = any((indkey::int2[])[0:indnkeyatts - 1])
        from {RELATIONS} join {PATIENT_COLUMN} join pg_index on indrelid = class.oid and indisunique
        where nspname <> 'auth'""",
    "statistics list one patient at most, so that a newcomer is expected to have rows": f"""
        select relname, attstattarget = 1 from {RELATIONS} join {PATIENT_COLUMN}
        where relkind = 'r' and nspname in ('public', 'derived', 'storage') and attname <> 'id'""",
    "no trigger goes by its table's name, which differs on a shard": f"""
        select proname, prosrc !~* 'tg_(table_name|relname|relid)'
        from pg_proc join pg_namespace on pg_namespace.oid = pronamespace
        where prorettype = 'trigger'::regtype and {ours("pg_proc.oid")}""",
    "no policy is restrictive, as Citus makes it permissive on a shard": """
        select polrelid::regclass || ' ' || polname, polpermissive from pg_policy""",
    "no policy holds a subquery": """
        select polrelid::regclass || ' ' || polname, concat(polqual, polwithcheck) !~ 'SUBLINK' from pg_policy""",
}


@pytest.mark.parametrize("rule", RULES)
def test_the_schema_keeps_the_rule(server, rule):
    findings = server.sql(RULES[rule])
    assert findings, "the query found nothing to check"
    assert [name for name, holds in findings if not holds] == []
